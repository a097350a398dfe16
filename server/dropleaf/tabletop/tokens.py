"""Tokens: what stands on a scene."""

import math
from dataclasses import dataclass
from typing import Annotated

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, Link, Named
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience, Seen
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import Scene, is_shown


@core.entity
class Token(Named):
    """One that stands for a character shares its name, its owner and whether it is hidden."""

    kind = "token"

    scene: Annotated[str, Seen.EVERYONE, Link.PART_OF]
    x: Annotated[float, Seen.EVERYONE]
    y: Annotated[float, Seen.EVERYONE]
    hidden: Annotated[bool, Seen.OWNERS] = False
    owner: Annotated[str | None, Seen.EVERYONE] = None
    character: Annotated[str | None, Seen.EVERYONE, Link.PART_OF] = None

    def audience(self, ctx: Context) -> Audience:
        if not is_shown(ctx, self.scene):
            return GM_ONLY
        # The character is asked too: undoing an old edit of a token must not uncover one hidden since.
        hidden = self.hidden or (self.character and ctx.peek(self.character, "hidden"))
        return self.owners(ctx) if hidden else EVERYONE

    def owners(self, ctx: Context) -> Audience:
        return Audience.of(self.owner) if self.owner else GM_ONLY


@dataclass(frozen=True, slots=True)
class Distance:
    feet: int
    adjacent: bool  # In neighbouring cells, whatever the scale.


def distance_between(ctx: Context, one: Entity, other: Entity) -> Distance | None:
    """Between two characters' tokens, in a straight line; None if they share no scene that the actor sees."""
    pairs = [(a, b) for a in ctx.all(Token, of=one) for b in ctx.all(Token, of=other) if a.scene == b.scene]
    pairs = [(a, b) for a, b in pairs if ctx.sees(a) and ctx.sees(b)]
    if not pairs:
        return None
    a, b = next((pair for pair in pairs if is_shown(ctx, pair[0].scene)), pairs[0])
    cells = math.dist((a.x, a.y), (b.x, b.y))
    return Distance(feet=round(cells * ctx.get(Scene, a.scene).feet_per_cell), adjacent=cells <= 1.5)
