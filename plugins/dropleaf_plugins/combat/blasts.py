"""Attacks on a place: where a throw lands, and the circle that the map shows."""

import math

from dropleaf import Area, Context, Id, Model, Position, Scene
from dropleaf_plugins.combat.encounter import round_seconds
from dropleaf_plugins.combat.plugin import plugin


class OneArea(Model):
    area: Id


def scatter(ctx: Context, position: Position, feet: int, oclock: int) -> Position:
    """Twelve o'clock is up the map. Nothing leaves the scene."""
    scene = ctx.get(Scene, position.scene)
    cells, angle = feet / scene.feet_per_cell, math.tau * oclock / 12
    x = min(scene.columns, max(0, position.x + cells * math.sin(angle)))
    y = min(scene.rows, max(0, position.y - cells * math.cos(angle)))
    return Position(scene=scene.id, x=round(x, 2), y=round(y, 2))


def mark_area(ctx: Context, position: Position, feet: int, label: str, *, rounds: int = 2) -> Area:
    """Draws a circle, which goes when the clock has moved on by that many rounds."""
    radius = feet / ctx.get(Scene, position.scene).feet_per_cell
    area = ctx.add(Area(scene=position.scene, x=position.x, y=position.y, radius=radius, label=label))
    ctx.schedule(clear_area, OneArea(area=area.id), at=ctx.now + rounds * round_seconds(ctx), about=[area])
    return area


@plugin.event
def clear_area(ctx: Context, payload: OneArea) -> None:
    ctx.delete(ctx.get(Area, payload.area))
