"""Tokens: what stands on a scene."""

import math
from dataclasses import dataclass
from typing import Annotated

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, Link, Named
from dropleaf.engine.secrecy import GM_ONLY, Audience, Seen
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import OnMap, Scene, is_shown, map_audience, scene_audience


@core.entity
class Token(Named, OnMap):
    """One that stands for a character shares its name, its owner and whether it is hidden."""

    kind = "token"

    hidden: Annotated[bool, Seen.OWNERS] = False
    owner: Annotated[str | None, Seen.EVERYONE] = None
    character: Annotated[str | None, Seen.EVERYONE, Link.PART_OF] = None
    art: Annotated[str | None, Seen.EVERYONE, Link.POINTS_AT] = None  # An upload.
    size: Annotated[float, Seen.EVERYONE] = 1  # Cells across.
    facing: Annotated[float | None, Seen.EVERYONE] = None  # Degrees clockwise from up.
    locked: Annotated[bool, Seen.OWNERS] = False  # Its owner cannot move or turn it.
    light_feet: Annotated[int, Seen.OWNERS] = 0  # A light that it carries, beside any that the rules give it.

    def audience(self, ctx: Context) -> Audience:
        return token_audience(ctx, self.id)

    def owners(self, ctx: Context) -> Audience:
        return Audience.of(self.owner) if self.owner else GM_ONLY


def token_audience(ctx: Context, token_id: str) -> Audience:
    """It peeks, so that a character's sheet is not drawn again for each step that its token takes."""
    scene, character = ctx.peek(token_id, "scene"), ctx.peek(token_id, "character")
    # The character is asked too: undoing an old edit of a token must not uncover one hidden since.
    is_hidden = ctx.peek(token_id, "hidden") or (character and ctx.peek(character, "hidden"))
    in_sight = GM_ONLY if is_hidden else map_audience(ctx, scene, token_id)
    if in_sight.everyone:
        return in_sight
    return in_sight | (scene_audience(ctx, scene) & Audience.of(ctx.peek(token_id, "owner")))


@dataclass(frozen=True, slots=True)
class Distance:
    feet: int
    adjacent: bool  # In neighbouring cells, whatever the scale and their sizes.


def distance_between(ctx: Context, one: Entity, other: Entity) -> Distance | None:
    """Between two characters' tokens, in a straight line; None if they share no scene that the actor sees."""
    pairs = [(a, b) for a in ctx.all(Token, of=one) for b in ctx.all(Token, of=other) if a.scene == b.scene]
    pairs = [(a, b) for a, b in pairs if ctx.sees(a) and ctx.sees(b)]
    if not pairs:
        return None
    a, b = next((pair for pair in pairs if is_shown(ctx, pair[0].scene)), pairs[0])
    cells = math.dist((a.x, a.y), (b.x, b.y))
    return Distance(feet=round(cells * ctx.get(Scene, a.scene).feet_per_cell), adjacent=_are_neighbours(a, b))


def _are_neighbours(one: Token, other: Token) -> bool:
    """A large token is reached at its edge, which is further from its centre than any arm is long."""
    bulk = (max(1, one.size) + max(1, other.size)) / 2 - 1
    return math.hypot(max(0, abs(one.x - other.x) - bulk), max(0, abs(one.y - other.y) - bulk)) <= 1.5
