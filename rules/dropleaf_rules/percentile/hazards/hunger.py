"""Starvation, and getting one's strength back."""

from collections.abc import Iterator

from dropleaf import DAY, Character, Choice, Context, Modifier, Option, Query
from dropleaf_plugins.hazards import Exposure, Harm, Hazard
from dropleaf_rules.percentile.character.skills import HUNGER, SKILLS, hit_points, stored_rating
from dropleaf_rules.percentile.hazards.part import perils
from dropleaf_rules.percentile.numbers import up

_SPANS = "spans_starved"
_WASTED = ("stamina", "action", "might")
_MOST_SPANS = 10  # By then nothing is left to lose, or to get back.


def _starving_wait(ctx: Context, character: Character, exposure: Exposure) -> int:
    """The first span is free."""
    return up(hit_points(ctx, character), 10) * DAY * (1 if exposure.strikes else 2)


def _starve(ctx: Context, character: Character, exposure: Exposure) -> list[Harm]:
    exposure.notes[_SPANS] = min(_MOST_SPANS, exposure.notes.get(_SPANS, 0) + 1)
    return [Harm(1)]


def _feed(ctx: Context, character: Character, exposure: Exposure) -> list[Harm]:
    exposure.notes[_SPANS] -= 1
    return []


def hazards(ctx: Context) -> Iterator[Hazard]:
    others = [Option(value=row.id, label=row.name) for row in SKILLS.at(ctx).values() if row.id not in _WASTED]
    yield Hazard(
        "starvation",
        "Starvation",
        _starve,
        _starving_wait,
        hint="Costs hit points, Stamina, Action and Might as the days go by.",
        fields=[Choice(name="skills", label="Other skills that suffer", options=others, multiple=True, advanced=True)],
        holds_wounds=True,
        relief="food",
    )
    yield Hazard(
        "food",
        "Eating again",
        _feed,
        lambda ctx, character, exposure: DAY if exposure.notes.get(_SPANS) else None,
        hint="A tenth of each starved skill comes back each day.",
        offered=False,
        helpful=True,
    )


@perils.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if not query.concerns("rating"):
        return
    skill = query.target.removeprefix("rating:")
    for exposure in ctx.all(Exposure, of=query.character):
        others = exposure.terms.get("skills")
        if (spans := exposure.notes.get(_SPANS)) and (
            skill in _WASTED or (isinstance(others, list) and skill in others)
        ):
            fed = stored_rating(ctx, query.character, skill)
            yield Modifier(id=HUNGER, label="Starvation", amount=-min(fed - 1, spans * up(fed, 10)), rule="Hazards")
