"""The builder's tabs, in the book's order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from dropleaf import Choice, Context, Figure, Note, Number, Option, Roll, Text, Toggle, Widget
from dropleaf_plugins.advantages import trait_offer
from dropleaf_plugins.creation import Basket, Build, Offer, Step, Throw
from dropleaf_rules.mystic.character import SKILLS, STATS, Race, Skill, Stat
from dropleaf_rules.mystic.character.body import HEIGHTS, PER_POINT, SHAPES, height_class, nearest_height, weight_lb
from dropleaf_rules.mystic.character.skills import POINTS_PER_RANK, SPELLCASTING, TEACHER_LEVEL
from dropleaf_rules.mystic.creation.plugin import BASE_POINTS, plugin
from dropleaf_rules.mystic.drafts.draft import Draft, usual_potential
from dropleaf_rules.mystic.drafts.past import POINTS
from dropleaf_rules.mystic.drafts.tables import look_up, throws_owed
from dropleaf_rules.mystic.traits import held
from dropleaf_rules.mystic.traits.sheet import stat_options
from dropleaf_rules.mystic.traits.table import (
    ADVANTAGES,
    DISADVANTAGES,
    barred_by,
    cost_for,
    education_cost,
    race_objection,
)

Part = Widget | Throw | Basket

_MOST_OF_SEVERAL = 50
_STAT_HINTS: dict[Stat, str] = {
    "appearance": "Looks and presence.",
    "education": "Each point buys a skill rank, and every 5 add a year of age.",
    "hardiness": "Strength and health. It is also your HTK, the damage that you can take.",
    "intuition": "Wits and senses. Most skills of the mind start from it.",
    "prowess": "Speed and skill of hand. Attack, defence and initiative start from it.",
    "wealth": "Sets your pay and your cash. Certificates are paid from it.",
    "aptitude": "A mage needs it. It also adds to your save against magic.",
}


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    draft = Draft(ctx, build)
    yield Step("origin", "Origin", 10, list(_origin(draft)))
    yield Step("traits", "Traits", 20, list(_traits(ctx, draft)))
    yield Step("body", "Body", 30, list(_body(draft)))
    yield Step("stats", "Stats", 40, list(_stats(draft)))
    yield Step("youth", "Youth", 50, list(_youth(draft)))
    yield Step("skills", "Skills", 100, list(_skills(ctx, draft)))
    yield Step("life", "Life", 120, draft.past.adulthood)


def _origin(draft: Draft) -> Iterator[Part]:
    def throw(ctx: Context) -> list[Roll]:
        rolls = [ctx.roll("3d10", by=draft.build.character)]
        while owed := throws_owed(rolls[-1].faces):
            rolls.append(ctx.roll(f"{owed}d10", by=draft.build.character))
        return rolls

    hint = f"{BASE_POINTS} plus 3d10. Dice that match are rolled again and added."
    yield Throw(POINTS, "Construction points", throw, f"{BASE_POINTS + (draft.build.total(POINTS) or 0)} points", hint)
    race = draft.race
    options = [Option(value=each.id, label=_priced(each.name, -each.cost)) for each in draft.races.values()]
    yield Choice(name="race", label="Race", options=options, value="human", hint=_about(race))
    if race.kinds:
        kinds = [Option(value=kind, label=kind) for kind in race.kinds]
        yield Choice(name=f"kind.{race.id}", label="Kind of animal", options=kinds, value=race.kinds[0])


def _priced(name: str, points: int) -> str:
    return f"{name} ({'gives' if points > 0 else 'costs'} {abs(points)})" if points else name


def _about(race: Race) -> str:
    limits = ", ".join(f"{STATS[name]} {25 + change}" for name, change in race.limits.items())
    return race.description + (f" Highest stats: {limits}." if limits else "")


def _traits(ctx: Context, draft: Draft) -> Iterator[Part]:
    taken, race = [draft.known_traits[key] for key in draft.traits], draft.race
    lists = (("disadvantages", held.disadvantages, DISADVANTAGES), ("advantages", held.plugin, ADVANTAGES))
    for key, rule, table in lists:
        if ctx.is_on(rule.id):
            offers = [trait_offer(row, taken, closed=race_objection(row.id, race)) for row in table.at(ctx).values()]
            if key == "advantages":
                offers = [replace(each, price=f"Costs {cost_for(table.at(ctx)[each.id], race)}") for each in offers]
            effect = "They give points to spend." if key == "disadvantages" else "They cost points."
            yield Basket(key, f"Add {key}", offers, empty=f"No {key}, which is fine. {effect}")
    for key in held.POTENTIALS:
        for copy in range(draft.traits.get(key, 0)):
            label = f"{draft.known_traits[key].name} {copy + 1}"
            yield Choice(name=f"{key}.{copy}", label=label, options=stat_options(), value=usual_potential(key))


def _body(draft: Draft) -> Iterator[Part]:
    build, race, height = draft.build, draft.race, height_class(draft.height)

    def roll_height(ctx: Context) -> list[Roll]:
        roll = ctx.roll("1d100", by=build.character)
        build.choices["height"] = nearest_height(race, HEIGHTS[look_up("height", int(roll.total)).id].usual)
        return [roll]

    def roll_physique(ctx: Context) -> list[Roll]:
        roll = ctx.roll("1d100", by=build.character)
        build.choices["physique"] = look_up("build", int(roll.total)).id
        return [roll]

    least, most = race.heights
    hint = f"{draft.height // 12} ft {draft.height % 12} in: {_priced(height.id, height.points)}."
    yield Number(
        name="height", label="Height in inches", value=nearest_height(race, 68), min=least, max=most, hint=hint
    )
    shapes = [Option(value=key, label=_priced(shape.name, shape.points)) for key, shape in SHAPES.items()]
    hint = "Heavy builds cap Appearance and Prowess. Athletic allows 3 more Prowess and Hardiness."
    yield Choice(name="physique", label="Build", options=shapes, value="average", hint=hint)
    pounds = weight_lb(race, draft.height, draft.physique, draft.frame, dense="body_density" in draft.traits)
    frames = [Option(value="male", label="Male"), Option(value="female", label="Female")]
    yield Choice(name="frame", label="Frame", options=frames, value="male", hint=f"You weigh {pounds} lb.")
    hand = _rolled(build, "handedness")
    yield Throw("handedness", "Handedness", "1d100", hand, "A weapon in the other hand is at −25.")
    if hand and look_up("handedness", build.total("handedness") or 0).id == "ambidextrous":
        hands = [Option(value="right", label="Right"), Option(value="left", label="Left")]
        yield Choice(name="hand", label="Better hand", options=hands, value="right")
    hint = "Only if you would rather not choose."
    yield Throw(
        "height_roll", "Random height", roll_height, _rolled(build, "height", "height_roll"), hint, optional=True
    )
    result = _rolled(build, "build", "build_roll")
    yield Throw("build_roll", "Random build", roll_physique, result, hint, optional=True, again=True)


def _rolled(build: Build, table: str, key: str | None = None) -> str | None:
    return None if (total := build.total(key or table)) is None else look_up(table, total).text


def _stats(draft: Draft) -> Iterator[Part]:
    yield Note(text="Each point of a stat costs one construction point. Unspent points are lost.", tone="muted")
    for name, label in STATS.items():
        (least, most), bought, final = draft.limits[name], draft.bought[name], draft.stats[name]
        hint = _STAT_HINTS[name] + (f" {least} to {most}." if name not in ("education", "wealth") else "")
        hint += f" With your past and certificates it comes to {final}." * (final != bought)
        yield Number(name=name, label=label, value=bought, min=least, max=most, hint=hint)
    yield Number(name="htk_points", label="Points for more HTK", min=0, max=1000, hint=f"Each buys {PER_POINT}.")


def _youth(draft: Draft) -> Iterator[Part]:
    if draft.race.schooled:
        yield Toggle(name="raised_far_off", label="Raised far from schools", hint="Outside any industrial nation.")
    yield from draft.past.youth


def _skills(ctx: Context, draft: Draft) -> Iterator[Part]:
    skills = SKILLS.at(ctx)
    offers = [_skill_offer(draft, skill) for skill in skills.values() if skill.id != SPELLCASTING]
    empty = "Each rank costs 1 Education and adds 10%. Five ranks make you good, and ten a teacher."
    yield Basket("skills", "Add skills", offers, count="Ranks", empty=empty)
    beyond_native = draft.free_ranks - Counter(language=1)
    free = [skills[key].name + (f" ×{count}" if count > 1 else "") for key, count in beyond_native.items()]
    yield Note(text=f"Free: {', '.join(['your native language', *free])}.", tone="muted")
    known = [skills[key] for key in draft.ranks if skills[key].levelled]
    price = f"{draft.certificate_price} Wealth"
    trades = [Option(value="", label="None"), *(Option(value=skill.id, label=skill.name) for skill in known)]
    hint = f"It must be certified, which costs {price} and helps at work."
    yield Choice(name="trade", label="The skill that you live by", options=trades, value="", hint=hint)
    empty = "You need one for each ten-rank skill after the first two."
    yield Basket("certificates", "Add certificates", [Offer(s.id, s.name, price=price) for s in known], empty=empty)
    if draft.certified:
        yield Figure(label="Wealth after certificates", text=str(draft.stats["wealth"]))
    yield Text(name="faith", label="Faith", hint="Any, or none.")
    labels = {"none": "No", "unpaid": "Yes, unpaid", "paid": "Yes, paid"}
    hint = "Clergy need 3 ranks of Religion and Philosophy, certified if they are paid."
    options = [Option(value=key, label=label) for key, label in labels.items()]
    yield Choice(name="clergy", label="Clergy", options=options, value="none", hint=hint)


def _skill_offer(draft: Draft, skill: Skill) -> Offer:
    free, barring = draft.free_ranks[skill.id], barred_by(skill, draft.traits, draft.known_traits)
    most = _MOST_OF_SEVERAL if skill.several else max(1, TEACHER_LEVEL - free) if skill.levelled else 1
    hint = "Needs no roll." + " Take it once for each." * skill.several
    if skill.levelled:
        chance = draft.stats[skill.stat] + POINTS_PER_RANK * draft.ranks.get(skill.id, 0)
        hint = f"{chance}%, from {STATS[skill.stat]}." + " It cannot be tried untrained." * (skill.difficulty == "hard")
    cost = education_cost(skill, 1, draft.traits, draft.known_traits)
    return Offer(
        skill.id,
        skill.name,
        "Weapons" if "weapon" in skill.tags else f"{STATS[skill.stat]} skills" if skill.levelled else "Knowledge",
        hint + (f" You have {free} free." if free else ""),
        f"{cost} a rank" if cost > 1 else None,
        most,
        closed=f"{barring.name} rules it out." if barring else None,
    )
