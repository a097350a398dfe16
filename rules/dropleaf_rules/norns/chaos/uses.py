"""The powers that a bearer calls on: healing, wishes, gates, vehicles, veils and senses."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import DAY, MINUTE, Button, Character, Choice, Context, Id, Model, Name, Number, Option, Refusal, Text
from dropleaf_plugins import combat, inventory
from dropleaf_plugins.magic import has_combat
from dropleaf_rules.norns.chaos import senses, veils
from dropleaf_rules.norns.chaos.design import SKILLED_SENSES, OnePower, describe, power_at
from dropleaf_rules.norns.chaos.formulas import Measure
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.shapes import OneShape, Shape, Words, Working, usable, working_of, workings_in
from dropleaf_rules.norns.chaos.tables import POWERS, SENSES, stand_in
from dropleaf_rules.norns.chaos.things import act, ask_arrival, ask_gm, one_line, press, someone
from dropleaf_rules.norns.d100 import passes
from dropleaf_rules.norns.needs import SIZ
from dropleaf_rules.norns.scores import characteristic

_USE = "norns.use_chaos_power"
_VERBS = {"darkness": "Spread darkness", "invisibility": "Vanish", "intangibility": "Turn solid"}
Dice = Annotated[int, Field(ge=0, le=1000)]


class Use(OnePower):
    character: str = ""  # Lets the form leave the bearer out of its lists.
    target: str = ""
    travellers: Annotated[list[Id], Field(max_length=100)] = []
    place: Words = ""
    goods: Words = ""
    goods_dice: Dice = 0
    healing_dice: Dice = 0


def use_buttons(ctx: Context, working: Working, index: int) -> Iterator[Button]:
    shape, row = working.shape, working.row
    about, args = f"{shape.name}, {row.name.lower()}", {"shape": shape.id, "index": index, "character": shape.character}
    target = someone("target", "On", "The bearer")
    travellers = Choice(name="travellers", label="Who goes", source="characters", multiple=True)
    if row.id in veils.STATES:
        if upkeep := veils.upkeep_of(ctx, shape.bearer(ctx), row.id):
            yield press("Stop", about, "norns.end_chaos_power", {"upkeep": upkeep.id})
        else:
            yield press(_VERBS[row.id], about, _USE, args)
    elif row.id == "healing" and has_combat(ctx):
        yield press("Heal", about, _USE, args, target)
    elif row.id in ("desire", "transmutation"):
        most = working.measure.dice
        goods = Number(name="goods_dice", label="Dice of goods", min=0, max=most, hint=f"{most} dice in all.")
        healing = Number(name="healing_dice", label="Dice of healing", min=0, max=most)
        yield press("Wish", about, _USE, args, goods, Text(name="goods", label="What goods"), healing, target)
    elif row.id == "portal_locations":
        if shape.places:
            places = Choice(name="place", label="To", options=[Option(value=p, label=p) for p in shape.places])
            yield press("Travel", about, _USE, args, places, travellers)
        if len(shape.places) < working.measure.dice:
            name = Text(name="place", label="This place", max_length=80)
            yield press("Tie to a place", about, "norns.tie_portal", {"shape": shape.id}, name)
    elif row.id == "vehicle_speed":
        yield press("Set off", about, _USE, args, Text(name="place", label="Towards", max_length=80), travellers)
    elif row.id == "powersense":
        yield press("Sense", about, _USE, args, target)
    elif row.id == "ward":
        yield press("Hide", about, _USE, args)
    elif (row.group == SENSES and row.id not in SKILLED_SENSES) or row.id not in POWERS.rows:
        yield press("Sense" if row.group == SENSES else "Use", about, _USE, args)


@plugin.command(_USE, "Use a power of a shape", who="anyone")
def use_power(ctx: Context, args: Use) -> None:
    shape = usable(ctx, args.shape)
    working, bearer = working_of(ctx, shape, power_at(shape, args.index)), shape.bearer(ctx)
    row, target = working.row, ctx.seen(Character, args.target) if args.target else bearer
    if working.points < row.price:
        raise Refusal(f"{row.name} takes at least {row.price} points to work.")
    if row.id in veils.STATES:
        veils.sustain(ctx, working, row.id)
        return
    if not any(use_buttons(ctx, working, args.index)):
        raise Refusal(f"{row.name} is not a power to call on.")
    act(ctx, bearer, f"uses {shape.name}", *([] if row.group == SENSES else [target]))
    if row.id == "healing":
        _once_a_day(ctx, shape, args.index)
        _heal(ctx, target, working.roll(ctx))
    elif row.id in ("desire", "transmutation"):
        _wish(ctx, working, target, args)
    elif row.id in ("portal_locations", "vehicle_speed"):
        _travel(ctx, working, args)
    elif row.id == "powersense":
        senses.sense_powers(ctx, working, target)
    elif row.id == "danger_sense":
        if senses.sense_danger(ctx, working):
            ask_gm(ctx, bearer, f"{bearer} senses for danger", "Is there an immediate threat, and roughly where?")
    elif row.group == SENSES:
        senses.sweep(ctx, working)
    else:
        gives = f"{working.roll(ctx)}{row.unit}" if row.block else describe(ctx, working)
        ask_gm(ctx, bearer, f"{bearer} uses {shape.name}", f"{row.name}: {gives}. {row.text}".strip())


def _once_a_day(ctx: Context, shape: Shape, index: int) -> None:
    key = f"{shape.powers[index].effect}:{index}"
    if ctx.now < (again := shape.used.get(key, 0)):
        raise Refusal(f"{shape.name} can do that again on {ctx.calendar.with_time(again)}.")
    shape.used[key] = ctx.now + DAY


def _heal(ctx: Context, target: Character, amount: int) -> int:
    if not has_combat(ctx):
        return 0
    before, healed = combat.health_of(ctx, target), combat.heal(ctx, target, amount)
    text = f"{target}: {before.label} {before.shown} → {combat.health_of(ctx, target).shown}"
    combat.say_about(ctx, target, text, f"It works on {target}", tone="good")
    return healed


class Fading(Model):
    character: str
    healed: int = 0
    item: str | None = None


def _wish(ctx: Context, working: Working, target: Character, args: Use) -> None:
    dice, most, goods = args.goods_dice + args.healing_dice, working.measure.dice, one_line(args.goods, 60) or "Goods"
    if not 1 <= dice <= most:
        raise Refusal(f"Use from 1 to {most} dice in all.")

    def throw(count: int, text: str) -> int:
        part = Measure(count, working.row.sides)
        roll = ctx.roll(str(part.fixed if working.fixed else part), by=working.shape.bearer(ctx))
        ctx.card.say(text, roll=roll)
        return int(roll.total)

    fading = Fading(character=target.id)
    if args.goods_dice:
        size = throw(args.goods_dice, f"{goods}, in SIZ")
        if ctx.is_on(inventory.plugin.id):
            item = inventory.Item(character=target.id, name=goods, detail=f"SIZ {size}, made of chaos")
            fading.item = ctx.add(item).id
    if args.healing_dice:
        fading.healed = _heal(ctx, target, throw(args.healing_dice, "Healing"))
    if working.row.id == "desire":
        working.power.points = max(0, working.power.points - -(-dice // working.row.count) * working.row.block)
        ctx.card.say(f"{working.power.points} points of desire are left", seen_by=working.shape.owners(ctx))
    else:
        _once_a_day(ctx, working.shape, args.index)
        minutes = stand_in(ctx, "transmutation_minutes")
        ctx.schedule(fade, fading, at=ctx.now + minutes * MINUTE)
        ctx.card.say(f"It lasts {minutes} minutes", tone="muted")


@plugin.event
def fade(ctx: Context, fading: Fading) -> None:
    if item := ctx.find(inventory.Item, fading.item):
        ctx.delete(item)
    if target := ctx.find(Character, fading.character):
        ctx.post(f"A transmutation fades from {target}", seen_by=target.insiders(ctx))
        if fading.healed and has_combat(ctx) and not combat.is_dead(ctx, target):
            combat.hurt(ctx, target, fading.healed, cause="wounded as before")


class Place(OneShape):
    place: Name


@plugin.command("norns.tie_portal", "Tie a portal to a place", who="anyone")
def tie_portal(ctx: Context, args: Place) -> None:
    shape = usable(ctx, args.shape)
    most = min(100, sum(each.measure.dice for each in workings_in(ctx, shape, "portal_locations")))
    if len(shape.places) >= most or args.place in shape.places:
        raise Refusal(f"{shape.name} serves {most} different places at most.")
    shape.places.append(args.place)
    ctx.post(f"{shape.name} now serves {args.place}", seen_by=shape.owners(ctx))


def _travel(ctx: Context, working: Working, args: Use) -> None:
    shape, place = working.shape, one_line(args.place, 80) or "the journey's end"
    travellers = [ctx.seen(Character, key) for key in dict.fromkeys(args.travellers)] or [shape.bearer(ctx)]
    size = sum(characteristic(ctx, each, SIZ) for each in travellers)
    if size > (load := sum(each.measure.dice for each in workings_in(ctx, shape, "load"))):
        raise Refusal(f"{shape.name} carries SIZ {load}, which is not enough.")
    ctx.card.say(f"To {place}: {', '.join(f'{each}' for each in travellers)}")
    if working.row.id == "vehicle_speed":
        _once_a_day(ctx, shape, args.index)
        speed = working.roll(ctx, "miles an hour")
        hours = sum(each.roll(ctx, "hours on this charge") for each in workings_in(ctx, shape, "vehicle_hours"))
        text = f"It can go {speed * hours} miles: {hours} hours at {speed} mph."
        ctx.card.say(text)
    else:
        if place not in shape.places:
            raise Refusal(f"{shape.name} serves only: {', '.join(shape.places) or 'nowhere yet'}.")
        chance = sum(each.roll(ctx, "percent safe") for each in workings_in(ctx, shape, "portal_safety"))
        roll = ctx.roll("1d100", by=shape.bearer(ctx))
        safe = passes(chance, int(roll.total))
        ctx.card.say(f"The passage, at {chance}%", roll=roll, verdict="Safe" if safe else "It goes wrong")
        text = "The passage was safe." if safe else "The passage went wrong. Say what becomes of them."
    ask_arrival(ctx, travellers, place, text)
