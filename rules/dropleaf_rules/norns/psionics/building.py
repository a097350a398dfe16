"""Psionics in this game's builder."""

from collections.abc import Iterator

from dropleaf import Context, Need, Note, Number, Text, Widget
from dropleaf_plugins.creation import Basket, Budget, Build, Offer, Problem, Step
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.creation.draft import free_budget, rolled, skill_budget, skill_field
from dropleaf_rules.norns.free import FREE_SKILL
from dropleaf_rules.norns.needs import POW, WIL
from dropleaf_rules.norns.numbers import BEST_SKILL, line
from dropleaf_rules.norns.psionics import mind
from dropleaf_rules.norns.psionics.formulas import master_skill
from dropleaf_rules.norns.psionics.mind import AREAS, IMPOSE_EMOTIONS, LONGEST_REACH, POWERS, Psion
from dropleaf_rules.norns.psionics.sheet import EMOTIONS_HINT, REACH_HINT, WILL_HINT
from dropleaf_rules.norns.scores import change

plugin = part(
    "psionics_in_creation", "Psionic areas and powers are chosen in the builder.", "norns.creation", mind.plugin.id
)


def _draft(build: Build) -> Psion:
    psion = Psion(areas={area: min(BEST_SKILL, points) for area in AREAS if (points := build.number(f"psi_{area}"))})
    if psion.areas:
        psion.powers, psion.reach = list(build.basket("psi_powers")), build.number("psi_reach")
        psion.emotions = mind.emotions_in(build.text("psi_emotions")) if IMPOSE_EMOTIONS in psion.powers else []
        psion.will_spent = build.number("psi_will")
    return psion


def _spare(build: Build, need: Need) -> int:
    """A spirit shirt takes a point of each."""
    return rolled(build, need) - build.flag("shirt")


def _master(build: Build) -> int:
    return master_skill(_spare(build, POW), _draft(build).will_spent)


def _parts(ctx: Context, build: Build) -> Iterator[Widget | Basket]:
    psion = _draft(build)
    text = f"Each area takes skill points, up to the master skill of {_master(build)}%. Together they are one magic."
    yield Note(text=text, tone="muted")
    yield from (skill_field(ctx, build, f"psi_{area}", label) for area, label in AREAS.items())
    if psion.areas:
        yield Number(name="psi_will", label="WIL to spend", min=0, max=max(0, _spare(build, WIL)), hint=WILL_HINT)
        yield Number(name="psi_reach", label="Steps of reach", min=0, max=LONGEST_REACH, hint=REACH_HINT)
        offers = [
            Offer(power.id, power.name, AREAS[power.area], f"{power.modifier}%", f"{power.cost} points")
            for power in POWERS.at(ctx).values()
            if power.area in psion.areas
        ]
        yield Basket("psi_powers", "Add powers", offers)
    if IMPOSE_EMOTIONS in psion.powers:
        yield Text(name="psi_emotions", label="Emotions", hint=EMOTIONS_HINT)


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    yield Step("psionics", "Psionics", 50, list(_parts(ctx, build)))


@plugin.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    if (psion := _draft(build)).areas:
        yield skill_budget((AREAS[area], points) for area, points in psion.areas.items())
        masteries = [
            line(f"{AREAS[a]} over {FREE_SKILL}%", -1) for a, points in psion.areas.items() if points > FREE_SKILL
        ]
        yield from free_budget(ctx, build, [line("Psionics", -1), *masteries])
        yield Budget("psionics", "Psionic points", mind.point_lines(ctx, psion, _master(build)))


@plugin.hook
def collect_problems(ctx: Context, build: Build) -> Iterator[Problem]:
    return map(Problem, mind.faults(ctx, _draft(build), _master(build)))


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    if (draft := _draft(build)).areas:
        psion = ctx.data(build.character, Psion)
        psion.areas, psion.powers, psion.emotions = draft.areas, draft.powers, draft.emotions
        psion.reach, psion.will_spent = draft.reach, draft.will_spent
        if draft.will_spent:
            change(ctx, build.character, WIL, -draft.will_spent)
