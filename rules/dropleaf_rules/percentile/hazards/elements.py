"""Falls, fire, drowning, cold and heat."""

from collections.abc import Iterator
from typing import cast

from dropleaf import HOUR, MINUTE, Character, Choice, Context, Number, Option, Text, Toggle, report_total
from dropleaf_plugins.combat import Wounds, combatant_of, find_condition, heal, round_seconds
from dropleaf_plugins.hazards import Exposure, Harm, Hazard
from dropleaf_plugins.inventory import carried
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.gear.wares import burns
from dropleaf_rules.percentile.hazards.formulas import Surface, fall_dice
from dropleaf_rules.percentile.numbers import line, up

_SPELL = 10 * MINUTE
_GASP = 10  # Seconds between rolls under water.


def _choice(name: str, label: str, **options: str) -> Choice:
    return Choice(name=name, label=label, options=[Option(value=key, label=text) for key, text in options.items()])


def _awake(ctx: Context, character: Character) -> bool:
    """Water and weather do temporary damage until then, and afterwards they kill."""
    return not any(find_condition(ctx, character, each) for each in ("down", "unconscious"))


def _fall(ctx: Context, character: Character, exposure: Exposure) -> Iterator[Harm]:
    surface = cast(Surface, exposure.text("surface"))
    dice, fewer = fall_dice(exposure.number("feet"), surface, figures(ctx))
    if dice:
        yield Harm(f"{dice}d10-{fewer}d10" if fewer else f"{dice}d10", temporary=surface == "water")
    else:
        ctx.card.say("Too short a drop to hurt", tone="muted")


def _kindle(ctx: Context, character: Character, exposure: Exposure) -> None:
    chance = figures(ctx).chance_to_ignite_with_oil if exposure.terms["liquid"] else figures(ctx).chance_to_ignite
    gear = [item.name for item in carried(ctx, character) if burns(ctx, item)] if ctx.is_on("inventory") else []
    for name in filter(None, [*map(str.strip, exposure.text("things").split(",")), *gear]):
        alight = (roll := ctx.roll("1d100")).total <= chance
        ctx.card.say(
            f"{name} ({chance}%)",
            roll=roll,
            verdict="Catches fire" if alight else "Safe",
            tone="bad" if alight else "muted",
            seen_by=character.insiders(ctx),
        )


def _fire_wait(ctx: Context, character: Character, exposure: Exposure) -> int | None:
    if 0 < exposure.number("rounds") <= exposure.strikes:
        return None
    return round_seconds(ctx) if exposure.strikes else 0


def _has_breath(ctx: Context, character: Character, exposure: Exposure) -> bool:
    return rating(ctx, character, "stamina") >= 10 * exposure.failures


def _drowning_wait(ctx: Context, character: Character, exposure: Exposure) -> int:
    if not exposure.strikes:
        return figures(ctx).breath_seconds_per_point * rating(ctx, character, "stamina") + _GASP
    return _GASP if _has_breath(ctx, character, exposure) else round_seconds(ctx)


def _drown(ctx: Context, character: Character, exposure: Exposure) -> Iterator[Harm]:
    yield Harm(
        "1d10",
        save="stamina" if _has_breath(ctx, character, exposure) else None,
        save_modifiers=[line("Short of air", -10 * exposure.failures, "Hazards")],
        temporary=_awake(ctx, character),
    )


def _chill(ctx: Context, character: Character, exposure: Exposure) -> Iterator[Harm]:
    if (clothing := exposure.text("clothing")) != "winter":
        share = 2 if clothing == "some" else 1
        yield Harm("1d10", lambda rolled: up(rolled, share), save="stamina", temporary=_awake(ctx, character))


def _warm(ctx: Context, character: Character, exposure: Exposure) -> list[Harm]:
    healed = heal(ctx, character, int(ctx.roll("1d10").total), temporary=True)
    report_total(ctx, character, "Temporary damage warmed away", healed)
    return []


def _swelter(ctx: Context, character: Character, exposure: Exposure) -> Iterator[Harm]:
    on_the_hour = exposure.strikes % (HOUR // _SPELL) == 0
    if on_the_hour or exposure.text("effort") == "working" or combatant_of(ctx, character):
        yield Harm("1d10", save="stamina", temporary=_awake(ctx, character))


HAZARDS = (
    Hazard(
        "fall",
        "Fall",
        _fall,
        hint="d10 for each full 10 ft.",
        fields=[
            Number(name="feet", label="Feet", value=10, min=0, max=2000),
            _choice("surface", "Onto", ground="The ground", water="Water", breaking="Something that breaks the fall"),
        ],
    ),
    Hazard(
        "fire",
        "Fire",
        lambda *_: [Harm("1d10")],
        _fire_wait,
        _kindle,
        hint="d10 a round.",
        fields=[
            Number(name="rounds", label="Rounds", hint="0 lasts until you put it out.", min=0, max=1000),
            Toggle(name="liquid", label="With oil or spirits", hint="Things catch fire more easily."),
            Text(
                name="things", label="What else can burn", value="Clothes", hint="Besides gear. Separate with commas."
            ),
        ],
        ending="Put out",
    ),
    Hazard(
        "drowning",
        "Drowning",
        _drown,
        _drowning_wait,
        hint="Once the breath runs out, it is a Stamina roll every 10 seconds.",
        spoils_rest=True,
        ending="Surface",
    ),
    Hazard(
        "cold",
        "Cold",
        _chill,
        lambda ctx, character, exposure: None if exposure.text("clothing") == "winter" else _SPELL,
        hint="A Stamina roll every 10 minutes, or d10 temporary damage.",
        fields=[
            _choice("clothing", "Protection", none="None", some="Some: half damage", winter="Winter clothing: no harm")
        ],
        spoils_rest=True,
        relief="warmth",
    ),
    Hazard(
        "warmth",
        "Warming up",
        _warm,
        lambda ctx, character, _: HOUR if ctx.data(character, Wounds).temporary else None,
        hint="Shelter or proper gear takes away d10 temporary damage an hour.",
        offered=False,
        helpful=True,
    ),
    Hazard(
        "heat",
        "Heat",
        _swelter,
        lambda *_: _SPELL,
        hint="For those in armour or thick clothes: a Stamina roll, or d10 temporary damage.",
        fields=[
            _choice(
                "effort", "Effort", resting="At rest: hourly, unless fighting", working="Hard work: every 10 minutes"
            )
        ],
        spoils_rest=True,
    ),
)
