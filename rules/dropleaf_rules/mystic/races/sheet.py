"""Race and body on the sheet, and the GM's hand on them."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    ANY_PLAYER,
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Edit,
    Figure,
    Id,
    Model,
    Note,
    Number,
    Option,
    Refusal,
    Section,
    Tag,
    Toggle,
    Widget,
)
from dropleaf_plugins.advantages import copies
from dropleaf_rules.mystic.character import RACES, person_of, stat_breakdown
from dropleaf_rules.mystic.character.body import SHAPES, height_objection, lift_lb, pack_lb, refuse_if, weight_lb
from dropleaf_rules.mystic.character.stats import Physique
from dropleaf_rules.mystic.races.movement import FEET, decide_movement
from dropleaf_rules.mystic.races.plugin import MISJUDGED, Body, circumstances_for, is_in, misjudged_by, plugin, race_of


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    if (form := person_of(ctx, character).form) != "human":
        yield Tag(text=f"{form.capitalize()} form", seen_by=character.audience(ctx))
    body = ctx.data(character, Body)
    yield from (Tag(text=each, tone="warning") for each in ["Form locked"] * body.locked + body.circumstances)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    yield Section(id="body", title="Body", order=35, widgets=list(_body(ctx, character)))
    toggles: list[Widget] = []
    for each in circumstances_for(ctx, character):
        edit = Call(command="mystic.circumstance", args={"character": character.id, "circumstance": each})
        hint = f"−3 Appearance to {misjudged_by(ctx, character)}." if each == MISJUDGED else None
        toggles.append(Toggle(label=each, value=is_in(ctx, character, each), hint=hint, edit=edit))
    yield Section(id="circumstances", title="Circumstances", order=78, folded=True, widgets=toggles, seen_by=GM_ONLY)
    yield Section(id="set_stats", title="", widgets=[_change_button(ctx, character)], seen_by=GM_ONLY)


def _body(ctx: Context, character: Character) -> Iterator[Widget]:
    person, race = person_of(ctx, character), race_of(ctx, character)
    yield Figure(label="Race", text=race.name + (f" ({person.kind.lower()})" if person.kind else ""))
    if inches := person.height_in:
        dense = bool(copies(ctx, character, "body_density"))
        pounds = weight_lb(race, inches, person.physique, person.frame, dense=dense)
        yield Figure(label="Height", text=f"{inches // 12} ft {inches % 12} in")
        yield Figure(label="Build", text=f"{SHAPES[person.physique].name}, {pounds} lb")
    yield Figure(label="Hand", text=person.hand.capitalize())
    hardiness = stat_breakdown(ctx, character, "hardiness").apparent(ANY_PLAYER)
    yield Figure(label="Lifts", text=f"{lift_lb(hardiness)} lb")
    yield Figure(label="Carries", text=f"{pack_lb(race, person.form, hardiness)} lb")
    acting, free, sprint = (decide_movement(ctx, character, pace) for pace in FEET)
    yield Figure(label="Feet a round", text=f"{acting} acting, {free} free" + f", {sprint} sprinting" * (sprint > free))
    if race.id != "human":
        lifespan = f"Lives about {race.lifespan:,} years." if race.lifespan else "Never ages."
        yield Note(text=f"{race.description} {lifespan}", tone="muted")
    if gifts := [f"{gift.text} {gift.attack or ''}".strip() for gift in race.gifts_in(person.form, person.kind)]:
        yield Note(text=(f"In {person.form} form: " if race.shifts else "") + "; ".join(gifts) + ".")
    if race.shifts:
        yield Note(text="Heals 1 HTK an hour unless touching silver, which does double damage.", tone="muted")


def _change_button(ctx: Context, character: Character) -> Button:
    person = person_of(ctx, character)
    races = [Option(value=race.id, label=race.name) for race in RACES.at(ctx).values()]
    shapes = [Option(value=key, label=shape.name) for key, shape in SHAPES.items()]
    return Button(
        label="Set race and body",
        submit="Set",
        command="mystic.set_body",
        args={"character": character.id},
        fields=[
            Choice(name="race", label="Race", options=races, value=person.race),
            Number(name="height", label="Height in inches", value=person.height_in or 68, min=1, max=1000),
            Choice(name="physique", label="Build", options=shapes, value=person.physique),
            Toggle(name="undead", label="Undead", value=ctx.data(character, Body).undead),
        ],
    )


class NewBody(Model):
    character: Id
    race: Id
    height: Annotated[int, Field(ge=1, le=1000)] = 68
    physique: Physique = "average"
    undead: bool = False


@plugin.command("mystic.set_body", "Set race and body")
def set_body(ctx: Context, args: NewBody) -> None:
    character, race = ctx.get(Character, args.character), RACES.at(ctx)[args.race]
    refuse_if(height_objection(race, args.height))
    person, body = person_of(ctx, character), ctx.data(character, Body)
    if race.id != person.race:
        person.race, person.form, person.kind = race.id, "human", next(iter(race.kinds), "")
    person.height_in, person.physique, body.undead = args.height, args.physique, args.undead
    body.circumstances = [each for each in body.circumstances if each in circumstances_for(ctx, character)]
    ctx.describe(f"Set the race and body of {character}")


class Circumstance(Edit[bool]):
    character: Id
    circumstance: Id


@plugin.command("mystic.circumstance", "Toggle a circumstance")
def toggle_circumstance(ctx: Context, args: Circumstance) -> None:
    character = ctx.get(Character, args.character)
    if args.circumstance not in (known := circumstances_for(ctx, character)):
        raise Refusal(f"The circumstances of {character} are: {', '.join(known)}.", code="invalid")
    body = ctx.data(character, Body)
    body.circumstances = [each for each in body.circumstances if each != args.circumstance]
    body.circumstances += [args.circumstance] * args.value
    ctx.describe(f"{character}: {'' if args.value else 'no longer '}{args.circumstance.lower()}")
