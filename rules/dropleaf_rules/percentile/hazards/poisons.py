"""Poison on the clock, and doses of it as things that are bought and carried."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from dropleaf import (
    GM_ONLY,
    HOUR,
    Button,
    Character,
    Choice,
    Context,
    Dice,
    Id,
    Model,
    Name,
    Option,
    Refusal,
    RuleTable,
)
from dropleaf_plugins.combat import round_seconds
from dropleaf_plugins.hazards import Exposure, Harm, Hazard, expose
from dropleaf_plugins.inventory import Item, Ware, use_up
from dropleaf_rules.percentile.book import book, part
from dropleaf_rules.percentile.hazards.formulas import poison_in
from dropleaf_rules.percentile.hazards.part import perils
from dropleaf_rules.percentile.numbers import Count

doses = part("poisons", "Doses of poison to buy and carry.", perils.id, "inventory")

_LONGEST = 1000


class Poison(Model):
    id: str
    name: Name
    damage: Dice = "1d100"
    duration: Dice
    segment: Literal["instant", "round", "hour"]
    price: Count

    @property
    def ware(self) -> str:
        return f"poison_{self.id}"


POISONS = book.table(RuleTable("poison", Poison, Path(__file__).with_name("poisons.toml")))


def _take_hold(ctx: Context, character: Character, exposure: Exposure) -> None:
    poison = POISONS.at(ctx)[exposure.text("poison")]
    seconds = {"instant": 0, "round": round_seconds(ctx), "hour": HOUR}[poison.segment]
    damage, duration = ctx.roll(poison.damage), ctx.roll(poison.duration) if seconds else None
    ctx.card.say("Damage in all", roll=damage, seen_by=GM_ONLY)
    if duration:
        ctx.card.say(f"Spread over {poison.segment}s", roll=duration, seen_by=GM_ONLY)
    segments = max(1, min(_LONGEST, int(duration.total))) if duration else 1
    exposure.notes = {"damage": int(damage.total), "segments": segments, "seconds": seconds}


def _wait(ctx: Context, character: Character, exposure: Exposure) -> int | None:
    return exposure.notes["seconds"] if exposure.strikes < exposure.notes["segments"] else None


def _strike(ctx: Context, character: Character, exposure: Exposure) -> Iterator[Harm]:
    if amount := poison_in(exposure.notes["damage"], exposure.notes["segments"], exposure.strikes):
        yield Harm(amount)


def hazard(ctx: Context) -> Hazard:
    options = [Option(value=poison.id, label=poison.name) for poison in POISONS.at(ctx).values()]
    return Hazard(
        "poison",
        "Poison",
        _strike,
        _wait,
        _take_hold,
        [Choice(name="poison", label="Poison", options=options)],
        hint="It does its damage bit by bit. A cure stops the rest.",
        obvious=False,
        stacks=True,
        ending="Cure",
    )


@doses.hook
def collect_wares(ctx: Context) -> Iterator[Ware]:
    for poison in POISONS.at(ctx).values():
        detail = f"One dose: {poison.damage} damage in all"
        yield Ware(poison.ware, poison.name, "Poisons", detail=detail, price=poison.price, stacks=True)


def _poison_of(ctx: Context, item: Item) -> Poison | None:
    return next((poison for poison in POISONS.at(ctx).values() if poison.ware == item.ware), None)


@doses.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Button]:
    if _poison_of(ctx, item):
        yield Button(
            label="Use a dose",
            title=f"Use a dose: {item.name}",
            command="percentile.dose",
            args={"item": item.id},
            fields=[Choice(name="victim", label="Who takes it", source="characters")],
            seen_by=GM_ONLY,
        )


class Dose(Model):
    item: Id
    victim: Id


@doses.command("percentile.dose", "Use a dose of poison")
def use_dose(ctx: Context, args: Dose) -> None:
    item = ctx.get(Item, args.item)
    if (poison := _poison_of(ctx, item)) is None:
        raise Refusal(f"{item} is not a poison.")
    expose(ctx, ctx.get(Character, args.victim), "poison", {"poison": poison.id})
    use_up(ctx, item)
