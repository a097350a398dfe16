"""Special events of the years before play, all or none, and the special attributes that they can lead to."""

from collections.abc import Iterator
from functools import partial

from dropleaf import Choice, Context, Note, Option, Roll
from dropleaf_plugins.creation import Build, Step, Throw, pick
from dropleaf_rules.almeta.book import option
from dropleaf_rules.almeta.character.formulas import AREAS, event_modifier, event_rolls
from dropleaf_rules.almeta.creation import draft as drafting
from dropleaf_rules.almeta.creation.background import NOT_YET
from dropleaf_rules.almeta.creation.draft import Draft, drafted, recorder, replayer
from dropleaf_rules.almeta.creation.potential import Part
from dropleaf_rules.almeta.numbers import up
from dropleaf_rules.almeta.tables import ATTRIBUTES, CHARACTERISTICS, EVENTS, TRAITS, band
from dropleaf_rules.almeta.tables.rows import Attribute
from dropleaf_rules.almeta.talents.formulas import Roller

plugin = option(
    "special_events",
    "Special events",
    "A new character may risk one roll for each ten years of its life: an enemy, a windfall, a special attribute.",
    drafting.plugin.id,
    default_on=True,
)

_EVENTS = "events"
_PHYSICAL = ("strength", "stamina", "agility", "dexterity")


def _outcomes(ctx: Context, age: int, roll: Roller) -> Iterator[Attribute]:
    for _ in range(event_rolls(age)):
        event = band(EVENTS.at(ctx).values(), roll("Event", "1d100") + event_modifier(age))
        yield band(ATTRIBUTES.at(ctx).values(), roll("Attribute", "1d100")) if event.gives == "attribute" else event


def _rolled(ctx: Context, build: Build, age: int) -> list[Attribute]:
    return list(_outcomes(ctx, age, replayer(build.rolls(_EVENTS)))) if _EVENTS in build.rolled else []


def _throw(ctx: Context, build: Build, age: int) -> list[Roll]:
    rolls: list[Roll] = []
    list(_outcomes(ctx, age, recorder(ctx, build, rolls)))
    return rolls


def _open_to(ctx: Context, outcome: Attribute) -> list[str]:
    return {"native": list(CHARACTERISTICS.at(ctx)), "physical_native": list(_PHYSICAL)}.get(outcome.gives, [])


def _in_words(outcome: Attribute, at_maximum: bool) -> str:
    gains = {"expertise": "expertise", "cp": "CP", "native": "Native", "physical_native": "Native"}
    if outcome.gives == "cp" and at_maximum:
        return f"{outcome.name}, which adds nothing at Maximum"
    return f"{outcome.name} (+{outcome.amount} {gains[outcome.gives]})" if outcome.gives in gains else outcome.name


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    draft = drafted(ctx, build)
    age = draft.person.starting_age
    outcomes = _rolled(ctx, build, age)
    risk = f"{event_rolls(age)} rolls at {event_modifier(age):+}, all or none. Rolling settles your shares."
    parts: list[Part] = [
        Note(text="These rolls are a risk that you need not take.", tone="muted"),
        Throw(
            _EVENTS,
            "Special events",
            partial(_throw, build=build, age=age),
            "; ".join(_in_words(each, draft.person.at_maximum) for each in outcomes),
            risk,
            closed=NOT_YET if draft.factor is None else None,
            locks=[f"share:{area}" for area in AREAS],
            optional=True,
        ),
    ]
    for index, outcome in enumerate(outcomes):
        if keys := _open_to(ctx, outcome):
            options = [Option(value=key, label=CHARACTERISTICS.at(ctx)[key].name) for key in keys]
            parts.append(
                Choice(
                    name=f"event:{index}", label=f"{outcome.name}: +{outcome.amount} to", options=options, value=keys[0]
                )
            )
    yield Step("events", "Events", 40, parts)


@plugin.hook
def react_almeta_drafted(ctx: Context, build: Build, draft: Draft) -> None:
    person = draft.person
    for index, outcome in enumerate(_rolled(ctx, build, person.starting_age)):
        if keys := _open_to(ctx, outcome):
            key = chosen if (chosen := build.text(f"event:{index}")) in keys else keys[0]
            person.native_gains[key] = min(1000, person.native_gains.get(key, 0) + outcome.amount)
        elif outcome.gives == "coins":
            draft.coins = up(draft.coins * outcome.amount, 100)
        elif outcome.gives == "expertise":
            person.expertise_gained += outcome.amount
        elif outcome.gives == "cp" and not person.at_maximum:
            person.cp_gained += outcome.amount
        elif outcome.gives == "trait" and (trait := TRAITS.at(ctx).get(outcome.trait)):
            draft.traits += [trait.id] if draft.traits.count(trait.id) < trait.most else []


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    if step == "events":
        age = drafted(ctx, build).person.starting_age
        build.rolled[_EVENTS] = _throw(ctx, build, age)
        for index, outcome in enumerate(_rolled(ctx, build, age)):
            if keys := _open_to(ctx, outcome):
                build.choices[f"event:{index}"] = pick(ctx, keys)
