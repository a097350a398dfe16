"""Wizardry in this game's builder: schools, their patrons and totems, and a shirt."""

from collections.abc import Iterator

from dropleaf import Choice, Context, Note, Option, Text, Toggle, Widget
from dropleaf_plugins.creation import Budget, Build, Problem, Step
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.creation.draft import MAGIC_STEP, free_budget, rolled, skill_budget, skill_field
from dropleaf_rules.norns.free import FREE_SKILL
from dropleaf_rules.norns.needs import POW
from dropleaf_rules.norns.numbers import BEST_SKILL, line
from dropleaf_rules.norns.wizardry import schools, shirts
from dropleaf_rules.norns.wizardry.schools import Study, Tongue, Wizard, lacking, tongues
from dropleaf_rules.norns.wizardry.shirts import KINDREDS, Kindred, Wearer, start_shirt
from dropleaf_rules.norns.wizardry.wardrobe import kindred_field

plugin = part(
    "wizardry_in_creation", "Schools and shirts are chosen in the builder.", "norns.creation", schools.plugin.id
)


def _taken(ctx: Context, build: Build) -> list[tuple[Tongue, int]]:
    return [(tongue, points) for tongue in tongues(ctx).values() if (points := build.number(f"tongue_{tongue.id}"))]


def _patron(build: Build, tongue: Tongue) -> str:
    return build.text(f"patron_{tongue.id}", tongue.school.patrons[0]) if tongue.school else ""


def _offers_shirt(ctx: Context, build: Build) -> bool:
    return ctx.is_on(shirts.plugin.id) and any(tongue.school for tongue, _ in _taken(ctx, build))


def _kindred(ctx: Context, build: Build) -> Kindred:
    return next((key for key in KINDREDS if key == build.text("kindred") and _offers_shirt(ctx, build)), "other")


def _has_shirt(ctx: Context, build: Build) -> bool:
    return _offers_shirt(ctx, build) and build.flag("shirt")


def _parts(ctx: Context, build: Build) -> Iterator[Widget]:
    yield Note(text="Each language of power takes skill points, and is a type of magic.", tone="muted")
    for key, tongue in tongues(ctx).items():
        school = tongue.school
        yield skill_field(ctx, build, f"tongue_{key}", tongue.label, hint=f"{school.name}." if school else "")
        if school and build.number(f"tongue_{key}"):
            patrons = [Option(value=name, label=name) for name in school.patrons]
            yield Choice(name=f"patron_{key}", label=f"Patron of {key}", options=patrons, value=school.patrons[0])
            yield Toggle(name=f"familiar_{key}", label=f"Familiar with {key}")
            yield Toggle(name=f"totem_{key}", label=f"Totem: {school.totem}")
    if _offers_shirt(ctx, build):
        yield Toggle(name="shirt", label="Spirit shirt", hint="1 POW and 1 WIL. Spells then cost a fifth.")
        if build.flag("shirt"):
            yield Text(name="shirt_name", label="The shirt's name", value="Spirit shirt", max_length=60)
        yield kindred_field("other").model_copy(update={"name": "kindred"})


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    yield Step(*MAGIC_STEP, list(_parts(ctx, build)))


@plugin.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    taken = _taken(ctx, build)
    yield skill_budget((tongue.label, points) for tongue, points in taken)
    yield from free_budget(ctx, build, [line(tongue.label, -1 - (points > FREE_SKILL)) for tongue, points in taken])


@plugin.hook
def collect_problems(ctx: Context, build: Build) -> Iterator[Problem]:
    for tongue, points in _taken(ctx, build):
        if school := tongue.school:
            familiar, totem = build.flag(f"familiar_{school.id}"), build.flag(f"totem_{school.id}")
            missing = lacking(school, points, _patron(build, tongue), familiar=familiar, totem=totem)
            yield from (Problem(text, "unfinished") for text in missing)
    if (kindred := _kindred(ctx, build)) != "other":
        yield Problem("Kindred: {}. {}.".format(*KINDREDS[kindred]), "warning")
    if _has_shirt(ctx, build) and kindred == "tiev":
        yield Problem("The living silk of a spirit shirt burns the Tiev.")
    if _has_shirt(ctx, build) and rolled(build, POW) < 2:
        yield Problem("A spirit shirt takes 1 POW, and there is none to spare.")


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    character = build.character
    for tongue, points in _taken(ctx, build):
        ctx.data(character, Wizard).schools[tongue.id] = Study(
            skill=min(BEST_SKILL, points), patron=_patron(build, tongue)
        )
    ctx.data(character, Wearer).kindred = _kindred(ctx, build)
    if _has_shirt(ctx, build):
        name = "".join(filter(str.isprintable, build.text("shirt_name"))).strip()
        start_shirt(ctx, character, name or "Spirit shirt")
