"""At the end of each command: finds the scenes whose sight it may have changed."""

import secrets
from collections.abc import Mapping

from dropleaf.engine.context import Context
from dropleaf.engine.state import Change
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import Scene, is_limited, sighting_id
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.sight.fog import FogPatch
from dropleaf.tabletop.sight.lights import collect_senses
from dropleaf.tabletop.sight.records import Explored, SceneSight, sight_id, squares_per_cell, squares_per_cell_of
from dropleaf.tabletop.sight.tidying import tidy
from dropleaf.tabletop.sight.walls import Wall
from dropleaf.tabletop.tokens import Token

_EVERY_SCENE = ("table", "seat", "rules", "table_edits")
_STAMPS = {Wall.kind: "walls", FogPatch.kind: "fog"}


def settle(ctx: Context, changes: Mapping[str, Change]) -> bool:
    """Whether it may have changed anything."""
    touched: set[str] = set()
    afresh: set[str] = set()
    characters: set[str] = set()
    stamps: set[tuple[str, str]] = set()
    orphans = []
    for key, change in changes.items():
        for entity in filter(None, (change.before, change.after)):
            kind, scene = entity["kind"], entity.get("scene")
            if kind in _EVERY_SCENE:
                afresh.update(ctx.ids(Scene))
            elif kind == Scene.kind:
                afresh.add(key)
            elif isinstance(scene, str):
                (afresh if kind == FogPatch.kind else touched).add(scene)
                stamps.update([(scene, _STAMPS[kind])] if kind in _STAMPS else ())
            elif isinstance(character := key if kind == Character.kind else entity.get("character"), str):
                characters.add(character)
        if change.after is None and ctx.peek(sighting_id(key), "seats"):
            orphans.append(sighting_id(key))
    for key in orphans:
        ctx.run.draft.replace(key, None)
    for scene, name in stamps:
        setattr(_sight_of(ctx, scene), name, secrets.token_hex(8))
    tidied = _keep_records(ctx, changes)
    limited = [key for key in ctx.ids(Scene) if is_limited(ctx, key)] if touched or afresh or characters else []
    for key in limited:
        scene = ctx.get(Scene, key)
        if _refresh_senses(ctx, scene, None if key in afresh else characters) or key in touched | afresh:
            from dropleaf.tabletop.sight.recording import record_sight

            record_sight(ctx, scene, afresh=key in afresh)
    return bool(orphans or stamps or tidied or limited)


core.settle = settle


def _keep_records(ctx: Context, changes: Mapping[str, Change]) -> bool:
    """After a change to a scene or a seat."""
    kinds = {key: (change.before or change.after or {})["kind"] for key, change in changes.items()}
    changed = {key: changes[key] for key, kind in kinds.items() if kind in (Scene.kind, Seat.kind)}
    for key, change in changed.items():
        if (was := change.before) and (scene := ctx.find(Scene, key)) and was.get("memory", 0) == scene.memory:
            per_cell = squares_per_cell_of(was["columns"], was["rows"])
            if per_cell != squares_per_cell(scene) and ctx.ids(Explored):
                from dropleaf.tabletop.sight.recording import carry_over

                carry_over(ctx, scene, per_cell)
    if changed:
        tidy(ctx)
    return bool(changed)


def _sight_of(ctx: Context, scene_id: str) -> SceneSight:
    return ctx.find(SceneSight, sight_id(scene_id)) or ctx.add(SceneSight(id=sight_id(scene_id)))


def _refresh_senses(ctx: Context, scene: Scene, changed: set[str] | None) -> bool:
    if not (scene.vision and scene.dark):
        return False
    known = ctx.peek(sight_id(scene.id), "senses") or {}
    senses = {}
    for key in filter(None, {ctx.peek(token, "character") for token in ctx.ids(Token, of=scene)}):
        if changed is not None and key in known and key not in changed:
            senses[key] = known[key]
        else:
            found = collect_senses(ctx, ctx.get(Character, key))
            senses[key] = [
                max((getattr(each, name) for each in found), default=0) for name in ("dark_feet", "light_feet")
            ]
    if senses != known:
        _sight_of(ctx, scene.id).senses = senses
    return bool(senses != known)
