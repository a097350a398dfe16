"""Growth in play. Expertise is the experience that is spent on skills; CP, CEP and MEL are kept apart from it."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, JsonValue

from dropleaf import (
    Button,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Id,
    Model,
    Number,
    Refusal,
    Row,
    Rows,
    Search,
    Section,
    Tag,
    Widget,
    search_button,
)
from dropleaf_plugins.experience import Advance, Scheme, award
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.character.formulas import UNMODIFIABLE, cel, step_cost
from dropleaf_rules.almeta.character.person import Person, decide_almeta_at_maximum, person_of, react_almeta_changed
from dropleaf_rules.almeta.character.profile import Profile, Training
from dropleaf_rules.almeta.tables import CHARACTERISTICS, SKILLS, figures

plugin = part("growth", "Combat experience, characteristic points and expertise from play.", "experience")

_SKILL, _APPRENTICESHIP = "skill:", "apprenticeship"
_MOST_LEVELS, _MOST_POINTS = 1000, 1_000_000
Points = Annotated[int, Field(ge=0, le=100_000)]


@plugin.hook
def decide_scheme(ctx: Context) -> Scheme:
    return Scheme(unit="expertise", per_mark=figures(ctx).adventure_expertise)


def _next_el(known: Training) -> int:
    return known.first if known.el is None else known.el + 1


@plugin.hook
def collect_advances(ctx: Context, character: Character) -> Iterator[Advance]:
    profile = Profile.of(ctx, character)
    for known in sorted(map(profile.training, SKILLS.at(ctx)), key=lambda known: known.el is None):
        skill, el = known.skill, _next_el(known)
        banked = min(known.improve, profile.person.banked.get(skill.id, 0))
        cost, hint = (known.learn, "A new skill.") if known.el is None else (known.improve - banked, f"Now {known.el}.")
        closed = f"Its characteristics allow EL {known.limit} at most." if el > min(known.limit, _MOST_LEVELS) else None
        hint += f" Banked expertise pays {banked}." if banked else ""
        yield Advance(_SKILL + skill.id, f"{skill.name} {el}", cost, skill.group, hint, closed)
    if ctx.is_on("magic") and not profile.person.apprenticed:
        yield Advance(_APPRENTICESHIP, "A magician's apprenticeship", profile.rules.cost_of_apprenticeship, "Magic")


@plugin.hook
def react_advanced(ctx: Context, character: Character, advance: str) -> None:
    person, key = person_of(ctx, character), advance.removeprefix(_SKILL)
    if advance == _APPRENTICESHIP:
        person.apprenticed = True
    elif advance.startswith(_SKILL) and key in SKILLS.at(ctx):
        known = Profile.of(ctx, character).training(key)
        person.skills[key] = _next_el(known)
        if (left := person.banked.pop(key, 0) - known.improve) > 0:
            person.banked[key] = left


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    person = person_of(ctx, character)
    widgets: list[Widget] = [Figure(label="CEP", text=f"{person.cep:,}")]
    if not decide_almeta_at_maximum(ctx):
        widgets.append(Figure(label="CP to spend", text=f"{person.cp:,}"))
        widgets.append(search_button("Raise a characteristic", "almeta.browse_raises", {"character": character.id}))
    yield Section(id="growth", title="Growth", order=74, widgets=widgets)


def _obstacle(ctx: Context, character: Character, key: str) -> str | None:
    person = person_of(ctx, character)
    if not character.ready:
        return f"{character} is still being made."
    if decide_almeta_at_maximum(ctx):
        return "At this table every characteristic is used at its Maximum."
    if key in UNMODIFIABLE or person.raised.get(key, 0) >= _MOST_LEVELS:
        return "Characteristic points cannot raise it."
    if (cost := _step_cost(person, key)) > person.cp:
        return f"It costs {cost} CP, and {character} has {person.cp}."
    return None


def _step_cost(person: Person, key: str) -> int:
    return step_cost(person.bought(key), person.maximum(key))


class RaiseSearch(Search):
    character: Id


@plugin.look("almeta.browse_raises", "Look at what characteristic points buy", who="anyone")
def browse_raises(ctx: Context, args: RaiseSearch) -> Iterator[Widget]:
    character = ctx.owned(Character, args.character)
    person, rows = person_of(ctx, character), []
    for key, row in CHARACTERISTICS.at(ctx).items():
        if key not in UNMODIFIABLE and args.finds("", row.name):
            shown = Row(id=key, title=f"{row.name} {person.bought(key) + 1}", detail=f"Maximum {person.maximum(key)}.")
            shown.widgets.append(Tag(text=f"{_step_cost(person, key)} CP", tone="muted"))
            if not _obstacle(ctx, character, key):
                aim: dict[str, JsonValue] = {"character": character.id, "key": key}
                shown.widgets.append(Button(label="Buy", title=f"Buy: {shown.title}", command="almeta.raise", args=aim))
            rows.append(shown)
    yield Figure(label="CP to spend", text=f"{person.cp:,}")
    yield Rows(rows=rows, empty="Nothing matches.")


class Raise(Model):
    character: Id
    key: Id


@plugin.command("almeta.raise", "Raise a characteristic", who="anyone")
def raise_characteristic(ctx: Context, args: Raise) -> None:
    character, row = ctx.owned(Character, args.character), CHARACTERISTICS.at(ctx)[args.key]
    if obstacle := _obstacle(ctx, character, row.id):
        raise Refusal(f"{row.name}: {obstacle}")
    person = person_of(ctx, character)
    cost = _step_cost(person, row.id)
    person.cp, person.raised[row.id] = person.cp - cost, person.raised.get(row.id, 0) + 1
    ctx.post(f"{character}: {row.name} {person.bought(row.id)}, for {cost} CP", seen_by=character.owners(ctx))
    react_almeta_changed(ctx, character)


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    rules = figures(ctx)
    training = f"{rules.cp_per_month_of_training} CP for each."
    points: list[FormField] = [
        Number(name="cp", label="CP", value=rules.adventure_cp, min=0, max=100_000),
        Number(name="months", label="Months of training", hint=training, min=0, max=1000),
    ]
    fields: list[FormField] = [
        Choice(name="characters", label="To", source="characters", multiple=True),
        Number(name="cep", label="CEP", value=rules.adventure_cep, min=0, max=100_000),
        Number(name="expertise", label="Expertise", value=rules.adventure_expertise, min=0, max=100_000),
        *([] if decide_almeta_at_maximum(ctx) else points),
        Number(name="mel", label="MEL", hint="Only magicians gain it.", min=0, max=100, advanced=True),
    ]
    give = Button(label="Reward an adventure", submit="Award", command="almeta.award", fields=fields)
    yield Section(id="experience", title="Experience", tab="Table", order=40, widgets=[give])


class Reward(Model):
    characters: Annotated[list[Id], Field(min_length=1, max_length=100)]
    cep: Points = 0
    cp: Points = 0
    expertise: Points = 0
    months: Annotated[int, Field(ge=0, le=1000)] = 0
    mel: Annotated[int, Field(ge=0, le=100)] = 0


@plugin.command("almeta.award", "Reward an adventure")
def reward(ctx: Context, args: Reward) -> None:
    rules = figures(ctx)
    cp = 0 if decide_almeta_at_maximum(ctx) else args.cp + args.months * rules.cp_per_month_of_training
    card = ctx.post("Rewards", only_if_used=True)
    ctx.describe("Reward an adventure")
    for character in [ctx.get(Character, key) for key in dict.fromkeys(args.characters)]:
        person, before = person_of(ctx, character), Profile.of(ctx, character).cel
        mel = args.mel if Profile.of(ctx, character).magician else 0
        person.cep_gained, person.mel_gained = person.cep_gained + args.cep, person.mel_gained + mel
        person.cp, person.cp_gained = person.cp + cp, person.cp_gained + cp
        if max(person.cep_gained, person.cp, person.cp_gained) > _MOST_POINTS or person.mel_gained > _MOST_LEVELS:
            raise Refusal(f"That is more than the sheet of {character} can hold.", code="limit")
        award(ctx, character, args.expertise)
        gains = {"CEP": args.cep, "CP": cp, "expertise": args.expertise, "MEL": mel}
        text = ", ".join(f"+{amount:,} {unit}" for unit, amount in gains.items() if amount) or "nothing"
        card.say(f"{character}: {text}", tone="good", seen_by=character.owners(ctx))
        if (after := cel(person.cep, rules)) > before:
            card.say(f"{character} reaches CEL {after}", tone="good", seen_by=character.insiders(ctx))
