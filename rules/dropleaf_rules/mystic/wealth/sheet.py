"""Certificates bought in play, and the GM's say over how a character lives."""

from collections.abc import Iterator
from typing import Literal

from dropleaf import (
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
    Option,
    Refusal,
    Section,
    Toggle,
    Widget,
)
from dropleaf_plugins.wealth import spend, stop_recurring
from dropleaf_rules.mystic.character import SKILLS, person_of, stand_in
from dropleaf_rules.mystic.wealth.formulas import DOLLAR, WEEKS, yearly_aid
from dropleaf_rules.mystic.wealth.living import DOLLARS, Means, charge_rent, plugin, react_character_ready, wealth_of


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    yield Section(id="work", title="Work", tab="Money", order=63, widgets=list(_work(ctx, character)))


def _work(ctx: Context, character: Character) -> Iterator[Widget]:
    means, person, skills = ctx.data(character, Means), person_of(ctx, character), SKILLS.at(ctx)
    if means.student:
        yield Figure(label="Student aid", text=f"{DOLLARS.show(yearly_aid(wealth_of(ctx, character)) // WEEKS)} a week")
    known = [
        Option(value=key, label=skills[key].name) for key in person.skills if key in skills and skills[key].levelled
    ]
    if certified := [option for option in known if option.value in person.certified]:
        edit = Call(command="mystic.set_trade", args={"character": character.id})
        options = [Option(value="", label="None"), *certified]
        yield Choice(label="The skill that you live by", options=options, value=person.trade or "", edit=edit)
    if uncertified := [option for option in known if option.value not in person.certified]:
        hint = f"It costs {DOLLARS.show(stand_in(ctx, 'certificate_price') * DOLLAR)}."
        buy = Button(label="Get certified", submit="Pay", command="mystic.certify", args={"character": character.id})
        buy.fields = [Choice(name="skill", label="Skill", options=uncertified, hint=hint)]
        yield buy
    for field, label, hint in (
        ("student", "Student", "Gets aid and pays no rent, but has no credit."),
        ("adventuring", "The job is part of the adventure", "It then has no yearly review."),
    ):
        edit = Call(command="mystic.set_means", args={"character": character.id, "field": field})
        yield Toggle(label=label, hint=hint, value=getattr(means, field), edit=edit, seen_by=GM_ONLY)


class Certificate(Model):
    character: Id
    skill: Id


@plugin.command("mystic.certify", "Get certified", who="anyone")
def certify(ctx: Context, args: Certificate) -> None:
    character, skill = ctx.owned(Character, args.character), SKILLS.at(ctx)[args.skill]
    person = person_of(ctx, character)
    if skill.id in person.certified:
        raise Refusal(f"{character} is already certified in {skill.name}.")
    if skill.id not in person.skills or not skill.levelled:
        raise Refusal(f"{character} has no ranks in {skill.name}.")
    spend(ctx, character, stand_in(ctx, "certificate_price") * DOLLAR, f"Certificate: {skill.name}"[:80])
    person.certified.append(skill.id)
    ctx.post(f"{character} is certified in {skill.name}", seen_by=character.owners(ctx))


class Trade(Edit[str]):
    character: Id


@plugin.command("mystic.set_trade", "Choose the skill to live by", who="anyone")
def set_trade(ctx: Context, args: Trade) -> None:
    person = person_of(ctx, ctx.owned(Character, args.character))
    if args.value and args.value not in person.certified:
        raise Refusal("The skill that you live by must be certified.")
    person.trade = args.replacing(person.trade or "") or None


class WayOfLife(Edit[bool]):
    character: Id
    field: Literal["student", "adventuring"]


@plugin.command("mystic.set_means", "Change how a character lives")
def set_means(ctx: Context, args: WayOfLife) -> None:
    character = ctx.get(Character, args.character)
    setattr(ctx.data(character, Means), args.field, args.value)
    if args.field == "student":
        stop_recurring(ctx, character, "rent")
        charge_rent(ctx, character)
        react_character_ready(ctx, character)
