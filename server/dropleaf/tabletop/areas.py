"""Circles on the map, such as a blast, and who stands in them."""

import math
from typing import Annotated

from dropleaf.engine.context import Context
from dropleaf.engine.secrecy import Seen
from dropleaf.engine.widgets import Position
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import OnMap, Scene, is_shown
from dropleaf.tabletop.tokens import Token


@core.entity
class Area(OnMap):
    kind = "area"

    radius: Annotated[float, Seen.EVERYONE]  # In cells.
    label: Annotated[str, Seen.EVERYONE]


def position_of(ctx: Context, character: Character) -> Position | None:
    """Where its token stands, on the scene that is shown if it has one there."""
    tokens = sorted(ctx.all(Token, of=character), key=lambda token: not is_shown(ctx, token.scene))
    return Position(scene=tokens[0].scene, x=tokens[0].x, y=tokens[0].y) if tokens else None


def feet_between(ctx: Context, one: Position, other: Position) -> int | None:
    if one.scene != other.scene:
        return None
    return round(math.dist((one.x, one.y), (other.x, other.y)) * ctx.get(Scene, one.scene).feet_per_cell)


def characters_within(ctx: Context, position: Position, feet: float) -> list[tuple[Character, int]]:
    """Each with its distance in feet, nearest first. Hidden ones are included, so keep this out of previews."""
    nearest: dict[str, int] = {}
    for token in ctx.all(Token, of=position.scene):
        away = feet_between(ctx, position, Position(scene=token.scene, x=token.x, y=token.y))
        if token.character and away is not None and away <= feet:
            nearest[token.character] = min(away, nearest.get(token.character, away))
    return [(ctx.get(Character, key), away) for key, away in sorted(nearest.items(), key=lambda pair: pair[1])]
