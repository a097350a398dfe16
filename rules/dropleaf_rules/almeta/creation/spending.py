"""The builder's steps for characteristic points and expertise, its budgets, and the finished character."""

from collections.abc import Iterator

from dropleaf import Choice, Context, Figure, Note, Number, Option, Toggle
from dropleaf_plugins.creation import Basket, Budget, Build, Offer, Problem, Step
from dropleaf_rules.almeta.character.derived import VALUES
from dropleaf_rules.almeta.character.formulas import AREAS, bonus, step_cost
from dropleaf_rules.almeta.character.profile import Profile, Training
from dropleaf_rules.almeta.creation.background import NOT_YET, background_step
from dropleaf_rules.almeta.creation.draft import (
    APPRENTICE,
    BANK,
    SKILLS_BASKET,
    Draft,
    become,
    drafted,
    modifiable,
    plugin,
)
from dropleaf_rules.almeta.creation.potential import Part, multiplier_budget, potential_steps
from dropleaf_rules.almeta.numbers import line
from dropleaf_rules.almeta.tables import CHARACTERISTICS, SKILLS

_SHOWN = ("ocv", "dcv", "dodge", "body_points", "attunement", "influence")


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    draft = drafted(ctx, build)
    yield from potential_steps(ctx, build, draft.person)
    yield background_step(ctx, build, draft)
    profile, waiting = draft.profile(ctx), [Note(text=NOT_YET, tone="muted")] if draft.factor is None else []
    if not draft.person.at_maximum:
        yield Step("currents", "Currents", 60, waiting or list(_currents(ctx, profile)))
    yield Step("skills", "Skills", 70, waiting or list(_skills(ctx, profile)))


def _currents(ctx: Context, profile: Profile) -> Iterator[Part]:
    person = profile.person
    yield Note(text="Each CP adds 1, up to the Maximum. CP that you do not spend are kept.", tone="muted")
    for key in modifiable(ctx):
        current, most = person.bought(key), person.maximum(key)
        hint = f"{current} of {most}, bonus {bonus(current):+}."
        hint += f" The next costs {step_cost(current, most)} CP." if current >= most else ""
        yield Number(name=f"raise:{key}", label=f"Raise {CHARACTERISTICS.at(ctx)[key].name}", hint=hint, min=0, max=200)
    yield from (Figure(label=VALUES[key].label, breakdown=profile.breakdown(key)) for key in _SHOWN)


def _offer(known: Training) -> Offer:
    skill, born = known.skill, f" {known.source}." if known.source.startswith(("Talent", "Liability")) else ""
    hint = f"Starts at EL {known.first}.{born}"
    return Offer(skill.id, skill.name, skill.group, hint, price=f"Costs {known.learn}")


def _skills(ctx: Context, profile: Profile) -> Iterator[Part]:
    offers = [_offer(profile.training(key)) for key in SKILLS.at(ctx) if key not in profile.common_knowledge]
    yield Basket(SKILLS_BASKET, "Learn skills", offers, empty="Only your race's common knowledge so far.")
    for known in (learned := profile.learned()):
        free = "Common knowledge. " if known.free is not None else ""
        yield Number(
            name=f"el:{known.skill.id}",
            label=f"{known.skill.name} EL",
            hint=f"{free}{known.improve} for each EL, up to {known.limit}.",
            value=known.first,
            min=known.first,
            max=known.limit,
        )
    if ctx.is_on("magic"):
        hint = f"{profile.rules.cost_of_apprenticeship} expertise, for MEL 1."
        yield Toggle(name=APPRENTICE, label="A magician's apprenticeship", hint=hint)
    options = [Option(value=known.skill.id, label=known.skill.name) for known in learned]
    hint = "It pays for that skill's next ELs."
    yield Choice(name=BANK, label="Bank the rest on", options=options, value=options[0].value, hint=hint)


def budgets(ctx: Context, build: Build, draft: Draft) -> Iterator[Budget]:
    person = draft.person
    yield from multiplier_budget(ctx, build, person)
    if draft.factor is None:
        return
    shares = (line(AREAS[area], -share) for area, share in person.shares.items())
    yield Budget("factor", "Factor", [line("Initial Increase Factor", draft.factor, "2.3.5"), *shares])
    if not person.at_maximum:
        yield Budget("cp", "CP", [line("Gained", draft.cp), line("Spent", -person.cp_spent)])
    spent = draft.profile(ctx).expertise_spent()
    yield Budget("expertise", "Expertise points", [line("Gained", draft.expertise), line("Spent", -spent)])


@plugin.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    return budgets(ctx, build, drafted(ctx, build))


@plugin.hook
def collect_problems(ctx: Context, build: Build) -> Iterator[Problem]:
    for budget in collect_budgets(ctx, build):
        if budget.id in ("multipliers", "factor") and budget.left > 0:
            yield Problem(f"{budget.label}: {budget.left / (budget.per or 1):g} not given out, and lost.", "warning")


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    become(ctx, build.character, drafted(ctx, build), build.text(BANK))
