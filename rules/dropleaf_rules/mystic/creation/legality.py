"""The budgets, what makes a build illegal, and what makes a character from a file impossible."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier
from dropleaf_plugins.advantages import unlisted_traits
from dropleaf_plugins.creation import Budget, Build, Problem
from dropleaf_rules.mystic.character import RACES, SKILLS, STATS, person_of
from dropleaf_rules.mystic.character.body import SHAPES, height_class, height_objection, potential_objection
from dropleaf_rules.mystic.character.skills import TEACHER_LEVEL, UNCERTIFIED_TEACHER_SKILLS
from dropleaf_rules.mystic.creation.plugin import BASE_POINTS, plugin
from dropleaf_rules.mystic.drafts.draft import CLERGY_RANKS, CLERGY_SKILLS, Draft
from dropleaf_rules.mystic.drafts.past import POINTS, ROLLED_AS
from dropleaf_rules.mystic.drafts.tables import WELL_OFF
from dropleaf_rules.mystic.traits.held import held_by, limits_of
from dropleaf_rules.mystic.traits.table import (
    ADVANTAGES,
    CONTACTS,
    DISADVANTAGES,
    all_traits,
    contradictions,
    cost_for,
    disadvantage_points,
    education_cost,
    unmet_need,
)

_SETTLED = {
    "ageless": "Whether you are Ageless is settled, since your past was rolled on it.",
    "well_off": f"Whether your Wealth is over {WELL_OFF} is settled, since your schooling was rolled on it.",
}
_LOCAL_TIES = ("rival_", "wanted_", "former_agent_", "government_", "corporate_enemy", "underworld_enemy", *CONTACTS)
_FROM_THE_PAST = {"phobia": 2, "quirk": 1}  # Copies that the life tables can add beyond the maximum.


def _lines(amounts: dict[str, int]) -> list[Modifier]:
    return [Modifier(label=label, amount=amount) for label, amount in amounts.items() if amount]


@plugin.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    draft, skills = Draft(ctx, build), SKILLS.at(ctx)
    traits = draft.traits
    scored = disadvantage_points(
        {key: count for key, count in traits.items() if key in DISADVANTAGES.at(ctx)}, draft.known_traits
    )
    points = {
        "To start with": BASE_POINTS,
        "Dice": build.total(POINTS) or 0,
        draft.race.name: -draft.race.cost,
        **{draft.known_traits[key].name: score for key, score in scored.items()},
        **{
            row.name: -cost_for(row, draft.race) * count
            for key, count in traits.items()
            if (row := ADVANTAGES.at(ctx).get(key))
        },
        "Height": height_class(draft.height).points,
        "Build": SHAPES[draft.physique].points,
        "Stats": -sum(draft.bought.values()),
        "More HTK": -build.number("htk_points"),
    }
    yield Budget("points", "Construction points", _lines(points), lost=True)
    ranks = {
        skills[key].name: -education_cost(skills[key], count, traits, draft.known_traits)
        for key, count in build.basket("skills").items()
        if key in skills
    }
    yield Budget(
        "education", "Education for skills", _lines({"Education": draft.stats["education"], **ranks}), lost=True
    )


@plugin.hook
def collect_problems(ctx: Context, build: Build) -> Iterator[Problem]:
    draft = Draft(ctx, build)
    yield from map(Problem, contradictions(draft.traits, draft.race, draft.known_traits))
    for fact, text in _SETTLED.items():
        if build.flag(f"{ROLLED_AS}.{fact}", draft.past.facts[fact]) != draft.past.facts[fact]:
            yield Problem(text)
    if draft.stats["wealth"] < 1:
        yield Problem("Certificates cannot take Wealth below 1.")
    yield from (Problem(text, "unfinished") for text in _unfinished(draft))
    yield from (Problem(text, "warning") for text in _warnings(draft))


def _unfinished(draft: Draft) -> Iterator[str]:
    for key in draft.traits:
        if need := unmet_need(key, draft.traits, draft.stats["aptitude"]):
            yield f"{draft.known_traits[key].name}: {need}"
    superior, inferior = draft.potential("superior_potential"), draft.potential("inferior_potential")
    yield from filter(None, [potential_objection(superior, inferior, draft.race)])
    mastered = [key for key, rank in draft.ranks.items() if rank >= TEACHER_LEVEL and _is_levelled(key)]
    if (due := len(set(mastered) - set(draft.certified)) - UNCERTIFIED_TEACHER_SKILLS) > 0:
        yield f"Skills: only two may have ten ranks without a certificate. Certify {due} more."
    if draft.clergy != "none" and any(draft.ranks.get(key, 0) < CLERGY_RANKS for key in CLERGY_SKILLS):
        yield f"Skills: clergy need {CLERGY_RANKS} ranks each of Religion and Philosophy."


def _is_levelled(skill: str) -> bool:
    return skill not in SKILLS.rows or SKILLS[skill].levelled


def _warnings(draft: Draft) -> Iterator[str]:
    traits = draft.traits
    special = [draft.race.name] * (draft.race.id != "human")
    if special := special + [trait.name for key in traits if (trait := draft.known_traits[key]).approval]:
        yield f"For the GM to allow: {', '.join(special)}."
    if "government_agent" in traits and any(key.startswith("former_agent") for key in traits):
        yield "Nobody can be both a serving and a former agent of one government."
    if "outside_timeline" in traits and any(key.startswith(_LOCAL_TIES) for key in traits):
        yield "Someone newly come from another history has no contacts, enemies or record here."


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    person, skills, traits = person_of(ctx, character), SKILLS.at(ctx), held_by(ctx, character)
    race = RACES.at(ctx)[person.race]
    limits = {str(name): most for name, (_, most) in limits_of(ctx, character).items()}
    for name, label in STATS.items():
        value, least = getattr(person, name), 0 if name == "aptitude" else 1
        if value < least:
            yield f"{label} cannot be below {least}."
        elif value > limits.get(name, value):
            yield f"{label} is {value}, and can be {limits[name]} at most."
    for key in (*person.skills, *person.certified, *filter(None, [person.trade])):
        if key not in skills:
            yield f'There is no skill called "{key[:40]}".'
        elif person.skills.get(key, 1) < 1:
            yield f"{skills[key].name} cannot have fewer than 1 rank."
    if person.form != "human" and not race.shifts:
        yield f"A {race.name} has no {person.form} form."
    if person.kind and person.kind not in race.kinds:
        yield f"A {race.name} has no such kind."
    yield from filter(None, [height_objection(race, person.height_in) if person.height_in else None])
    for key in sorted(unlisted_traits(ctx, character) - all_traits(ctx).keys()):
        yield f'There is no trait called "{key[:40]}".'
    yield from contradictions(traits, race, all_traits(ctx))
    for key, count in traits.items():
        if count > (trait := all_traits(ctx)[key]).most + _FROM_THE_PAST.get(key, 0):
            yield f"{trait.name} cannot be held {count} times."
