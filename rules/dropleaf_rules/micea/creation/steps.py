"""The builder's steps, its one budget, and the finished character."""

from collections.abc import Iterator

from dropleaf import Choice, Context, Figure, Note, Number, Option, Widget
from dropleaf_plugins.creation import Basket, Budget, Build, Offer, Step, Throw
from dropleaf_rules.micea.character import formulas
from dropleaf_rules.micea.character.creature import AVERAGE, Creature, creature_of
from dropleaf_rules.micea.character.formulas import PAIR_TOTAL, SORCERY, TRAIT_DICE
from dropleaf_rules.micea.character.skills import NEEDS_SORCERY, Training, skills, training
from dropleaf_rules.micea.creation.draft import (
    ADVANTAGE_BASKET,
    SHIFTS_BASKET,
    SKILLS_BASKET,
    drafted,
    passion_key,
    plugin,
    point_lines,
    sides,
    trait_key,
)
from dropleaf_rules.micea.numbers import HALVES, points
from dropleaf_rules.micea.tables import ATTRIBUTES, CLANS, RACES, RELIGIONS, STANDINGS, TRAITS, Race, Standing, figures
from dropleaf_rules.micea.tables.character import Clan

Part = Widget | Throw | Basket


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    creature = drafted(ctx, build)
    yield Step("origin", "Race", 10, list(_origin(ctx, creature)))
    yield Step("attributes", "Attributes", 20, list(_attributes(ctx, creature)))
    yield Step("personality", "Personality", 40, list(_personality(ctx, build, creature)))
    offers = [_skill_offer(ctx, build, training(ctx, creature, skill)) for skill in skills(ctx).values()]
    note = Note(text="A skill that you do not buy is rolled at half the level it would start at.", tone="muted")
    yield Step("skills", "Skills", 50, [note, Basket(SKILLS_BASKET, "Add skills", offers, count="Level")])


def _origin(ctx: Context, creature: Creature) -> Iterator[Part]:
    races, clans, standings = RACES.at(ctx), CLANS.at(ctx), STANDINGS.at(ctx)
    options = [Option(value=race.id, label=f"{race.name} ({race.kind})") for race in races.values()]
    yield Choice(name="race", label="Race", options=options, value=Creature().race)
    yield Note(text=_race_in_words(ctx, races[creature.race]), tone="muted")
    yield Choice(name="clan", label="Clan", options=[_priced(row) for row in clans.values()], value=Creature().clan)
    options = [_priced(row) for row in standings.values()]
    yield Choice(name="standing", label="Standing in the clan", options=options, value=Creature().standing)
    if changes := _standing_in_words(standings[creature.standing]):
        yield Note(text=changes, tone="muted")
    yield from (
        Note(text=r.note, tone="warning") for r in (clans[creature.clan], standings[creature.standing]) if r.note
    )
    options = [Option(value=r.id, label=r.name, hint=", ".join(r.shifts) or None) for r in RELIGIONS.at(ctx).values()]
    if len(options) > 1:
        yield Choice(name="religion", label="Religion", options=options, value=Creature().religion)


def _priced(row: Clan) -> Option:
    price = f"{row.cost} CP" if row.cost > 0 else f"gives {-row.cost} CP" if row.cost else "free"
    return Option(value=row.id, label=f"{row.name} ({price})")


def _race_in_words(ctx: Context, race: Race) -> str:
    changes = [f"{row.short} {race.change_to(key):+}" for key, row in ATTRIBUTES.at(ctx).items() if race.change_to(key)]
    return f"{race.plural}: {'; '.join(', '.join(each) for each in (changes, race.shifts) if each) or 'no changes'}."


def _standing_in_words(standing: Standing) -> str:
    changes = {"Honor": standing.honor, "Loyalty": standing.loyalty, "Love": standing.love}
    words = [f"{name} {amount:+}" for name, amount in changes.items() if amount]
    return ", ".join([*words, *(["no Loyalty or Love"] if standing.ties_cut else [])])


def _attributes(ctx: Context, creature: Creature) -> Iterator[Part]:
    rules, scores = figures(ctx), {key: creature.score(ctx, key) for key in ATTRIBUTES.at(ctx)}
    for key, row in ATTRIBUTES.at(ctx).items():
        with_race = f" With race: {scores[key]}." if scores[key] != creature.bought(key) else ""
        hint = f"{points(row.half_points)} a point.{with_race}"
        yield Number(
            name=key, label=row.name, hint=hint, value=AVERAGE, min=rules.least_attribute, max=rules.most_attribute
        )
    body = formulas.Derived(scores.__getitem__, rules)
    shown = {"Hit points": body.hp, "Damage": f"{body.damage_dice}d6", "Speed": body.speed, "Mana": body.mana}
    yield from (Figure(label=label, text=str(value)) for label, value in shown.items())


def _personality(ctx: Context, build: Build, creature: Creature) -> Iterator[Part]:
    race, offers = RACES.at(ctx)[creature.race], []
    step = figures(ctx).trait_shift_per_point
    for pair in TRAITS.at(ctx).values():
        left = creature.left_trait(pair.id)
        result = f"{pair.name} {left}, {pair.opposite} {PAIR_TOTAL - left}"
        yield Throw(trait_key(pair), f"{pair.name} or {pair.opposite.lower()}", TRAIT_DICE, result)
        for side, name, other in zip(sides(pair), (pair.name, pair.opposite), reversed(sides(pair)), strict=True):
            closed = "Its opposite is being raised." if other in build.basket(SHIFTS_BASKET) else None
            hint = f"{result}." if pair.id in creature.traits else None
            offers.append(Offer(side, name, hint=hint, price=f"+{step} a CP", most=PAIR_TOTAL // 2, closed=closed))
    for name, dice in race.passion_dice().items():
        result = f"{name} {creature.passions.get(name)}"
        yield Throw(passion_key(race.id, name), name, dice, result, "Rolling it settles your race.", locks=["race"])
    yield Basket(SHIFTS_BASKET, "Raise a trait", offers, count="CP", empty="No points spent on traits.")


def _skill_offer(ctx: Context, build: Build, known: Training) -> Offer:
    skill, first = known.skill, known.first_level
    barred = skill.sorcerous and ctx.is_on("advantages") and SORCERY not in build.basket(ADVANTAGE_BASKET)
    start = f"Your own language, free at {first}." if known.native else f"Starts at {first}."
    return Offer(
        skill.id,
        skill.name,
        skill.group,
        f"{known.difficulty.name}, {ATTRIBUTES.at(ctx)[skill.based_on].short}. {start}",
        points(known.cost(known.level or first)),
        most=max(first, known.figures.starting_skill_cap),
        least=first,
        closed=NEEDS_SORCERY if barred else None,
    )


@plugin.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    yield Budget("points", "Character points", point_lines(ctx, drafted(ctx, build)), per=HALVES, lost=True)


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    creature_of(ctx, build.character).__dict__.update(drafted(ctx, build).__dict__)
