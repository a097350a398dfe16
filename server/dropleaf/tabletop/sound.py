"""The one sound that loops for the whole table."""

from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, Link
from dropleaf.engine.errors import invalid
from dropleaf.engine.secrecy import EVERYONE, Audience, Seen
from dropleaf.tabletop.core import Nothing, core
from dropleaf.tabletop.uploads import OneUpload, UploadedFile

SOUND = "sound"


@core.entity
class Sound(Entity):
    """It has no name, since a file's name can give the next scene away."""

    kind = "sound"

    upload: Annotated[str, Seen.EVERYONE, Link.PART_OF]
    volume: Annotated[float, Seen.EVERYONE]

    def audience(self, ctx: Context) -> Audience:
        return EVERYONE


class Play(OneUpload):
    volume: Annotated[float, Field(ge=0, le=1)] = 0.5


@core.command("sound.play", "Play a sound")
def play(ctx: Context, args: Play) -> None:
    if ctx.get(UploadedFile, args.upload).use != "sound":
        raise invalid("That is a picture, not a sound.")
    ctx.add(Sound(id=SOUND, upload=args.upload, volume=args.volume))


@core.command("sound.stop", "Stop the sound")
def stop(ctx: Context, args: Nothing) -> None:
    if sound := ctx.find(Sound, SOUND):
        ctx.delete(sound)
