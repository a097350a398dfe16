"""The table of traps."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from dropleaf import Character, Choice, Context, Dice, Model, Name, Number, Option, Refusal, RuleTable, Text
from dropleaf_plugins.combat import round_seconds
from dropleaf_plugins.hazards import Exposure, Harm, Hazard
from dropleaf_rules.percentile.book import book

_MOST = 100  # Of blows, and of dice for a size.


class Trap(Model):
    id: str
    name: Name
    damage: Dice | None = None
    blows: Dice | None = Field(default=None, description="How many times it strikes at once.")
    rounds: Dice | None = Field(default=None, description="How many rounds it goes on for.")
    per: int = Field(default=0, ge=0, le=1000, description="Unless 0, damage is rolled for each this much of its size.")
    armour: bool = Field(default=False, title="Location and armour count")
    stamina_roll: bool = Field(default=False, title="A Stamina roll avoids it")

    @property
    def summary(self) -> str:
        if self.damage is None:
            return "No damage"
        facts = {
            self.damage: True,
            f"{self.blows} times": self.blows,
            f"for {self.rounds} rounds": self.rounds,
            f"for each {self.per} of size": self.per,
            "unless a Stamina roll passes": self.stamina_roll,
        }
        return " ".join(fact for fact, holds in facts.items() if holds)


TRAPS = book.table(RuleTable("trap", Trap, Path(__file__).with_name("traps.toml")))


def _count(ctx: Context, label: str, dice: str | None) -> int:
    if dice is None:
        return 1
    ctx.card.say(label, roll=(roll := ctx.roll(dice)))
    return max(1, min(_MOST, int(roll.total)))


def _spring(ctx: Context, character: Character, exposure: Exposure) -> None:
    trap = TRAPS.at(ctx)[exposure.text("trap")]
    damage = exposure.text("damage").strip() or trap.damage
    if trap.per and damage:
        if not 1 <= (times := exposure.number("size") // trap.per) <= _MOST:
            raise Refusal(f"{trap.name} needs a size from {trap.per} to {trap.per * _MOST}.", code="invalid")
        damage = f"{times}{damage[1:]}" if damage == "1d10" else "+".join([f"({damage})"] * times)
    exposure.label, ctx.card.title = trap.name, f"{character}: {trap.name.lower()}"
    # Kept with the exposure, so that a change to the table leaves a sprung trap as it was.
    exposure.terms |= {"damage": damage, "armour": trap.armour, "save": "stamina" * trap.stamina_roll}
    exposure.notes = {"blows": _count(ctx, "How many", trap.blows), "rounds": _count(ctx, "Rounds", trap.rounds)}


def _wait(ctx: Context, character: Character, exposure: Exposure) -> int | None:
    if exposure.strikes >= exposure.notes["rounds"]:
        return None
    return round_seconds(ctx) if exposure.strikes else 0


def _strike(ctx: Context, character: Character, exposure: Exposure) -> Iterator[Harm]:
    if damage := exposure.text("damage"):
        harm = Harm(damage, save=exposure.text("save") or None, armour=exposure.terms["armour"] is True)
        yield from [harm] * exposure.notes["blows"]
    else:
        ctx.card.say("Caught, but unhurt")


def hazard(ctx: Context) -> Hazard:
    options = [Option(value=trap.id, label=trap.name, hint=trap.summary) for trap in TRAPS.at(ctx).values()]
    size = "A pit's depth in feet, or how many 5 × 5 ft squares of rock fall."
    fields = (
        Choice(name="trap", label="Trap", options=options),
        Number(name="size", label="Size", hint=size, min=0, max=100_000),
        Text(name="damage", label="Other damage", hint="A roll to use in place of the trap's own.", advanced=True),
    )
    return Hazard("trap", "Trap", _strike, _wait, _spring, fields, stacks=True)
