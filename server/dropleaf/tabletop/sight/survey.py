"""The geometry of one scene as it stands. What is costly is cached under keys that say all it depends on."""

import math
from array import array
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any, NamedTuple, TypeVar

import numpy as np
import shapely

from dropleaf.engine.context import Context
from dropleaf.geometry import masks, rays, regions
from dropleaf.geometry.masks import Mask
from dropleaf.geometry.regions import Region
from dropleaf.tabletop.scenes import Scene
from dropleaf.tabletop.sight.fog import FogPatch
from dropleaf.tabletop.sight.lights import Light
from dropleaf.tabletop.sight.records import sight_id, squares_per_cell
from dropleaf.tabletop.sight.walls import Wall
from dropleaf.tabletop.tokens import Token

T = TypeVar("T")
Point = tuple[float, float]

_CACHE_BYTES = 48 * 2**20
_USUAL_BYTES = 20_000
_BYTES_PER_CORNER = 60
_OWN_CELL = 0.75  # In the dark, a token still makes out where it stands.
_BESIDE_A_DOOR = 0.06
_CLEARANCE = 0.001


class _Cache:
    """Drops what was used longest ago."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, tuple[Any, int]] = {}
        self._bytes = 0

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def __call__(self, key: Hashable, make: Callable[[], T]) -> T:
        if (entry := self._entries.pop(key, None)) is None:
            made = make()
            entry = made, _USUAL_BYTES + _bytes_in(made)
            self._bytes += entry[1]
        self._entries[key] = entry
        while self._bytes > _CACHE_BYTES and len(self._entries) > 1:
            self._bytes -= self._entries.pop(next(iter(self._entries)))[1]
        value: T = entry[0]
        return value


def _bytes_in(value: object) -> int:
    if isinstance(value, Region):
        return _BYTES_PER_CORNER * int(shapely.get_num_coordinates(value))
    return value.bits.size if isinstance(value, Mask) else 0


_cached = _Cache()


class Circle(NamedTuple):
    """A light and its reach, or an eye and how far it sees in the dark."""

    x: float
    y: float
    radius: float


class Walls:
    def __init__(self, ctx: Context, scene_id: str) -> None:
        opaque, solid = [], []
        self.doors: dict[str, list[Point]] = {}  # Points on either side; seeing any of them is seeing the door.
        for key in ctx.ids(Wall, of=scene_id):
            x1, y1, x2, y2, kind, is_open = (ctx.peek(key, name) for name in ("x1", "y1", "x2", "y2", "type", "open"))
            if not is_open:
                solid.append((x1, y1, x2, y2))
                opaque += [(x1, y1, x2, y2)] if kind != "window" else []
            if kind == "door":
                scale = _BESIDE_A_DOOR / (math.hypot(x2 - x1, y2 - y1) or 1)
                self.doors[key] = [
                    (x1 + (x2 - x1) * share - (y2 - y1) * side, y1 + (y2 - y1) * share + (x2 - x1) * side)
                    for share in (0.2, 0.5, 0.8)
                    for side in (scale, -scale)
                ]
        self.opaque, self.solid = rays.as_segments(opaque), rays.as_segments(solid)


def _cleared(ctx: Context, scene: Scene) -> Region:
    """It carries on from the latest result that it has for the patches' beginning, which is usually all but one."""
    patches = [
        (tuple(ctx.peek(key, "points")), ctx.peek(key, "width"), ctx.peek(key, "clears"))
        for key in ctx.ids(FogPatch, of=scene)
    ]
    keys = list(
        accumulate(
            patches,
            lambda before, patch: hash((before, array("d", [*patch[0], *patch[1:]]).tobytes())),
            initial=hash(scene.id),
        )
    )
    done = next((count for count in range(len(patches), 0, -1) if ("patches", keys[count]) in _cached), 0)
    clear = _cached(("patches", keys[done]), lambda: regions.NOTHING)
    for clears, run in groupby(patches[done:], lambda patch: patch[2]):
        areas = [regions.stroke(points, width) if width else regions.outline(points) for points, width, _ in run]
        area = regions.union(areas)
        clear = regions.union([clear, area]) if clears else regions.without(clear, area)
    return _cached(("patches", keys[-1]), lambda: clear)


class Survey:
    """Whether a point is seen is answered exactly. The area that is seen is a mask, which errs towards less."""

    def __init__(self, ctx: Context, scene: Scene) -> None:
        self.scene = scene
        self.per_cell = squares_per_cell(scene)
        self._ctx = ctx
        self._stamp = ctx.peek(sight_id(scene.id), "walls"), scene.id, scene.columns, scene.rows
        self._fog_stamp = ctx.peek(sight_id(scene.id), "fog"), scene.fog, *self._stamp[1:]

    @cached_property
    def walls(self) -> Walls:
        return _cached(("walls", self._stamp), lambda: Walls(self._ctx, self.scene.id))

    def is_blocked(self, start: Point, end: Point) -> bool:
        """It may not stop against a wall either: from close enough, rounding would let it see and step through."""
        solid = self.walls.solid
        starts, runs = solid[:, :2] - end, solid[:, 2:] - solid[:, :2]
        shares = np.clip(-(starts * runs).sum(axis=1) / np.maximum((runs * runs).sum(axis=1), 1e-18), 0, 1)
        gaps = np.hypot(*(starts + shares[:, None] * runs).T)
        return rays.crosses(start, end, solid) or bool((gaps < _CLEARANCE).any())

    def points_seen(self, seat: str, points: rays.Floats) -> list[int]:
        """Their places in the array."""
        if not self.scene.vision:
            return regions.inside(self._unfogged, points)
        seen: set[int] = set()
        for eye in self._eyes(seat):
            for index in regions.inside(self._line_of_sight(eye), points):
                if not self.scene.dark or self._can_make_out(eye, (points[index, 0], points[index, 1])):
                    seen.add(index)
        return sorted(seen.intersection(regions.inside(self._unfogged, points)) if self.scene.fog else seen)

    def area_seen(self, seat: str) -> Mask:
        def seen_from(eye: Circle) -> Mask:
            line = self._line_mask(eye)
            return masks.joined([line & self._lit, self._within(eye)]) if self.scene.dark else line

        if not self.scene.vision:
            return self.unfogged_area
        seen = masks.joined(map(seen_from, self._eyes(seat)))
        return (seen & self.unfogged_area if self.scene.fog else seen).trimmed()

    @property
    def unfogged_area(self) -> Mask:
        return _cached(("fog mask", self._fog_stamp), lambda: self._mask_of(self._unfogged))

    @cached_property
    def _unfogged(self) -> Region:
        if not self.scene.fog:
            return regions.rectangle(0, 0, self.scene.columns, self.scene.rows)
        return _cached(("fog", self._fog_stamp), lambda: _cleared(self._ctx, self.scene))

    def _can_make_out(self, eye: Circle, point: Point) -> bool:
        near = (light for light in self._lights if math.dist(light[:2], point) <= light.radius)
        in_reach = math.dist(eye[:2], point) <= eye.radius
        return in_reach or any(regions.holds(self._line_of_sight(light), *point) for light in near)

    def _mask_of(self, region: Region) -> Mask:
        return masks.mask_of(region, self.per_cell, self.scene.columns, self.scene.rows)

    def _line_of_sight(self, at: Circle) -> Region:
        size = self.scene.columns, self.scene.rows
        return _cached(
            ("line", self._stamp, at.x, at.y), lambda: rays.line_of_sight(at.x, at.y, self.walls.opaque, *size)
        )

    def _line_mask(self, at: Circle) -> Mask:
        return _cached(("line mask", self._stamp, at.x, at.y), lambda: self._mask_of(self._line_of_sight(at)).trimmed())

    def _within(self, circle: Circle) -> Mask:
        def cut() -> Mask:
            line, scale = self._line_mask(circle), self.per_cell
            return line & masks.disc(circle.x * scale, circle.y * scale, circle.radius * scale, line.box)

        return _cached(("within", self._stamp, circle), cut)

    @cached_property
    def _lit(self) -> Mask:
        return _cached(("lit", self._stamp, self._lights), lambda: masks.joined(map(self._within, self._lights)))

    def _eyes(self, seat: str) -> list[Circle]:
        return [eye for owner, eye, _ in self._tokens if owner == seat]

    @cached_property
    def _tokens(self) -> list[tuple[str | None, Circle, Circle]]:
        """Those that see or shine: the owner, its eye and its light."""
        ctx, feet, found = self._ctx, self.scene.feet_per_cell, []
        senses = ctx.peek(sight_id(self.scene.id), "senses") or {}
        for key in ctx.ids(Token, of=self.scene):
            dark, light = senses.get(ctx.peek(key, "character"), (0, 0))
            owner, light = ctx.peek(key, "owner"), max(light, ctx.peek(key, "light_feet"))
            if light and ctx.peek(key, "hidden") and not owner:
                light = 0  # Its glow would show where it is.
            if owner or light:
                x, y = ctx.peek(key, "x"), ctx.peek(key, "y")
                found.append((owner, Circle(x, y, max(dark / feet, _OWN_CELL)), Circle(x, y, light / feet)))
        return found

    @cached_property
    def _lights(self) -> tuple[Circle, ...]:
        ctx, scene = self._ctx, self.scene
        keys = [key for key in ctx.ids(Light, of=scene) if ctx.peek(key, "on")]
        fixed = [Circle(ctx.peek(key, "x"), ctx.peek(key, "y"), ctx.peek(key, "radius")) for key in keys]
        inside = [light for light in fixed if -1 < light.x < scene.columns + 1 and -1 < light.y < scene.rows + 1]
        return (*inside, *(light for _, _, light in self._tokens if light.radius))
