"""The builder's first steps: race, Natives and multipliers."""

from collections.abc import Iterator

from dropleaf import Choice, Context, Note, Option, Widget
from dropleaf_plugins.creation import Basket, Budget, Build, Step, Throw
from dropleaf_rules.almeta.character import formulas
from dropleaf_rules.almeta.character.formulas import LEAST_HALVES, MOST_HALVES, UNMODIFIABLE
from dropleaf_rules.almeta.character.person import Person
from dropleaf_rules.almeta.creation.draft import modifiable
from dropleaf_rules.almeta.numbers import line, times
from dropleaf_rules.almeta.tables import CHARACTERISTICS, RACES, figures

Part = Widget | Throw | Basket


def potential_steps(ctx: Context, build: Build, person: Person) -> Iterator[Step]:
    yield Step("natives", "Natives", 10, list(_natives(ctx, build, person)))
    yield Step("multipliers", "Multipliers", 20, list(_multipliers(ctx, build, person)))


def _natives(ctx: Context, build: Build, person: Person) -> Iterator[Part]:
    race, rows = RACES.at(ctx)[person.race], CHARACTERISTICS.at(ctx)
    options = [Option(value=row.id, label=row.name) for row in RACES.at(ctx).values() if row.playable or build.npc]
    changes = ", ".join(f"{row.name} {race.modifier(key):+}" for key, row in rows.items() if race.modifier(key))
    yield Choice(name="race", label="Race and sex", options=options, value=Person().race)
    yield Note(text=f"{changes or 'No modifiers'}. Your first roll settles your race.", tone="muted")
    for key, row in rows.items():
        yield Throw(f"native:{key}", row.name, figures(ctx).native_dice, f"Native {person.born(key)}", locks=["race"])


def _multipliers(ctx: Context, build: Build, person: Person) -> Iterator[Part]:
    rows, rolled = CHARACTERISTICS.at(ctx), build.total("budget")
    yield Throw("budget", "Multipliers to share", "2d6", f"{formulas.budget_halves(rolled or 0) / 2:g} in all")
    for key in UNMODIFIABLE:
        result = times(person.multiplier(key)) + (f", so {person.maximum(key)}" if key in person.natives else "")
        yield Throw(f"multiplier:{key}", f"{rows[key].name} multiplier", "1d10", result)
    if rolled is None:
        return
    yield Note(text="A multiplier sets how far a characteristic can grow cheaply.", tone="muted")
    for key in modifiable(ctx):
        options = [
            Option(value=str(halves), label=f"{times(halves)}: Maximum {formulas.maximum(person.native(key), halves)}")
            for halves in range(LEAST_HALVES, MOST_HALVES + 1)
        ]
        hint = f"Native {person.native(key)}."
        yield Choice(name=f"halves:{key}", label=rows[key].name, hint=hint, options=options, value=str(LEAST_HALVES))


def multiplier_budget(ctx: Context, build: Build, person: Person) -> Iterator[Budget]:
    if (rolled := build.total("budget")) is not None:
        given = sum(map(person.multiplier, modifiable(ctx)))
        lines = [line("2D6 + 24.5", formulas.budget_halves(rolled), "2.2.2"), line("Given out", -given)]
        yield Budget("multipliers", "Multipliers", lines, per=2)
