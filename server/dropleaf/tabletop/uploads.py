"""Pictures and sounds that the GM has uploaded. A seat may fetch one only while it is sent something that uses it."""

from typing import Annotated, Literal

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Id, Model, Name
from dropleaf.engine.secrecy import Seen
from dropleaf.tabletop.core import core

Use = Literal["token", "handout", "sound"]
_MOST_UPLOADS = 5000


@core.entity
class UploadedFile(Entity):
    kind = "upload"

    name: str
    use: Use
    file: Annotated[str, Seen.NOBODY]  # Its name among the table's files.


def picture_id(ctx: Context, upload_id: str) -> str:
    if ctx.get(UploadedFile, upload_id).use == "sound":
        raise invalid("That is a sound, not a picture.")
    return upload_id


class NewUpload(Model):
    name: Name
    use: Use
    file: str


@core.command("upload.add", "Upload a file", who="server", undoable=False)
def add_upload(ctx: Context, args: NewUpload) -> UploadedFile:
    known = ctx.ids(UploadedFile)
    for key in known:
        if (ctx.peek(key, "file"), ctx.peek(key, "use")) == (args.file, args.use):
            return ctx.get(UploadedFile, key)
    if len(known) >= _MOST_UPLOADS:
        raise Refusal(f"A table can have {_MOST_UPLOADS:,} uploads at most. Remove some first.", code="limit")
    return ctx.add(UploadedFile(**args.model_dump()))


class OneUpload(Model):
    upload: Id


@core.command("upload.delete", "Remove an upload")
def delete_upload(ctx: Context, args: OneUpload) -> None:
    ctx.delete(ctx.get(UploadedFile, args.upload))
