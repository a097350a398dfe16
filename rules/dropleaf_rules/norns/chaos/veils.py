"""Darkness, invisibility and turning solid: what lasts only while a magic point is paid each round."""

from collections.abc import Iterator
from typing import Annotated, Literal

from dropleaf import (
    Area,
    Character,
    Context,
    Entity,
    Id,
    Link,
    Model,
    Position,
    Refusal,
    Scene,
    feet_between,
    position_of,
)
from dropleaf_plugins import combat
from dropleaf_plugins.magic import available, spend
from dropleaf_rules.norns.chaos.design import most_picks
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.shapes import Shape, Working, shapes_in_use, workings
from dropleaf_rules.norns.chaos.things import act
from dropleaf_rules.norns.numbers import feet_in
from dropleaf_rules.norns.powers.points import MAGIC_POINTS

STORE = "norns_chaos_store"
Effect = Literal["darkness", "invisibility", "intangibility"]
STATES: dict[Effect, str] = {"darkness": "In darkness", "invisibility": "Invisible", "intangibility": "Solid"}
_POOLS = (STORE, MAGIC_POINTS)


@plugin.entity
class Upkeep(Entity):
    kind = "norns_chaos_upkeep"

    character: Annotated[str, Link.PART_OF]
    shape: Annotated[str, Link.PART_OF]
    effect: Effect
    blocks: list[str] = []
    area: str | None = None
    hides: bool = False  # It is what hid the character.


class OneUpkeep(Model):
    upkeep: Id


def upkeep_of(ctx: Context, character: Character, effect: Effect) -> Upkeep | None:
    return next((each for each in ctx.all(Upkeep, of=character) if each.effect == effect), None)


def picked(working: Working) -> list[str]:
    """Fewer, if points were lost since they were chosen."""
    return working.power.picks[: most_picks(working.row, working.points)]


def intangible_to(ctx: Context, character: Character) -> set[str]:
    forces = {force for working in workings(ctx, character, "intangibility") for force in picked(working)}
    return set() if forces and upkeep_of(ctx, character, "intangibility") else forces


def sustain(ctx: Context, working: Working, effect: Effect) -> None:
    bearer = working.shape.bearer(ctx)
    if upkeep_of(ctx, bearer, effect):
        raise Refusal(f"{bearer} is {STATES[effect].lower()} already.")
    if effect != "darkness" and not available(ctx, bearer, _POOLS):
        raise Refusal(f"That takes 1 magic point a round, and {bearer} has none.")
    if effect == "intangibility":  # Not an action, or nobody could turn solid and strike.
        ctx.post(f"{bearer} turns solid", seen_by=bearer.audience(ctx))
    else:
        act(ctx, bearer, "vanishes" if effect == "invisibility" else "spreads darkness")
    upkeep = ctx.add(Upkeep(character=bearer.id, shape=working.shape.id, effect=effect))
    if effect == "darkness":
        _darken(ctx, upkeep, working)
    else:
        spend(ctx, bearer, _POOLS, 1)
    if effect == "invisibility" and not bearer.hidden:
        bearer.hidden = upkeep.hides = True
    every = combat.round_seconds(ctx)
    ctx.schedule(pay_upkeep, OneUpkeep(upkeep=upkeep.id), at=ctx.now + every, every=every, about=[upkeep])


def _darken(ctx: Context, upkeep: Upkeep, working: Working) -> None:
    bearer = working.shape.bearer(ctx)
    roll = ctx.roll("2" if working.fixed else "1d3", by=bearer)
    ctx.card.say("Its radius in metres", roll=roll)
    upkeep.blocks = picked(working)
    if here := position_of(ctx, bearer):
        radius = feet_in(100 * int(roll.total)) / ctx.get(Scene, here.scene).feet_per_cell
        upkeep.area = ctx.add(Area(scene=here.scene, x=here.x, y=here.y, radius=radius, label="Darkness")).id


@plugin.event
def pay_upkeep(ctx: Context, payload: OneUpkeep) -> None:
    upkeep = ctx.get(Upkeep, payload.upkeep)
    bearer = ctx.get(Character, upkeep.character)
    if not ctx.has_card:
        ctx.post(f"{bearer}: {STATES[upkeep.effect].lower()}", seen_by=bearer.insiders(ctx))
    works = any(shape.id == upkeep.shape for shape in shapes_in_use(ctx, bearer)) and not combat.is_dead(ctx, bearer)
    if not (works and spend(ctx, bearer, _POOLS, 1)):
        ctx.card.say(f"{bearer} is no longer {STATES[upkeep.effect].lower()}", seen_by=bearer.insiders(ctx))
        ctx.delete(upkeep)


@plugin.command("norns.end_chaos_power", "Stop keeping up a power", who="anyone")
def end_upkeep(ctx: Context, args: OneUpkeep) -> None:
    upkeep = ctx.get(Upkeep, args.upkeep)
    bearer = ctx.owned(Character, upkeep.character)
    ctx.delete(upkeep)
    ctx.post(f"{bearer} is no longer {STATES[upkeep.effect].lower()}", seen_by=bearer.audience(ctx))


def uncover(ctx: Context, upkeep: Upkeep) -> None:
    if upkeep.hides and (bearer := ctx.find(Character, upkeep.character)):
        bearer.hidden = False


@plugin.hook
def react_deleted(ctx: Context, entity: Entity) -> None:
    if isinstance(entity, Upkeep):
        uncover(ctx, entity)
        if area := ctx.find(Area, entity.area):
            ctx.delete(area)


def darkness_over(ctx: Context, character: Character) -> Iterator[Upkeep]:
    """Off the map, a darkness covers only its maker."""
    for upkeep in ctx.all(Upkeep):
        if upkeep.effect != "darkness":
            continue
        if (area := ctx.find(Area, upkeep.area)) and (here := position_of(ctx, character)):
            feet = feet_between(ctx, here, Position(scene=area.scene, x=area.x, y=area.y))
            if feet is not None and feet <= round(area.radius * ctx.get(Scene, area.scene).feet_per_cell):
                yield upkeep
        elif upkeep.character == character.id:
            yield upkeep


def stored_points(ctx: Context, shape: Shape) -> int:
    """A raw intelligence holds a magic point for each point of its INT."""
    minded = ("intellect", "knowledge", "portal_locations")
    points = sum(power.points for power in shape.powers if power.effect in minded)
    return max(0, points + shape.altered.get("intelligence", 0)) if shape.mind == "raw" else 0
