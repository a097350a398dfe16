"""The rolls that traits call for, and the stats that potential is for."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, JsonValue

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
    Number,
    Option,
    Refusal,
    Section,
    Widget,
)
from dropleaf_plugins.advantages import Trait
from dropleaf_plugins.combat import hurt
from dropleaf_rules.mystic.character import RACES, STATS, person_of
from dropleaf_rules.mystic.character.body import LIMITED, potential_objection, refuse_if
from dropleaf_rules.mystic.character.races import Limited
from dropleaf_rules.mystic.traits.disadvantages import suffer
from dropleaf_rules.mystic.traits.effects import passes
from dropleaf_rules.mystic.traits.held import POTENTIALS, Potential, held_by, plugin, potential_of
from dropleaf_rules.mystic.traits.table import all_traits, race_objection, unmet_need


def stat_options() -> list[Option]:
    return [Option(value=name, label=STATS[name]) for name in LIMITED]


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if widgets := list(_widgets(ctx, character)):
        yield Section(id="trait_rolls", title="In play", tab="Traits", order=41, widgets=widgets)


def _widgets(ctx: Context, character: Character) -> Iterator[Widget]:
    held, rolls = held_by(ctx, character), ctx.is_on("mystic.checks")
    args: dict[str, JsonValue] = {"character": character.id}
    for key, count in held.items():
        trait = all_traits(ctx)[key]
        if trait.test and rolls:
            yield Button(label=trait.test.label, command="mystic.trait_save", args={**args, "trait": key})
        if key in POTENTIALS:
            chosen = potential_of(ctx, character, key, count)
            yield from (Figure(label=trait.name, text=STATS[name]) for name in chosen)
            if len(chosen) < count:
                edit = Call(command="mystic.choose_potential", args={**args, "trait": key})
                options = [Option(value="", label="Choose a stat"), *stat_options()]
                yield Choice(label=trait.name, options=options, value="", edit=edit, seen_by=GM_ONLY)
    if "charismatic" in held and rolls:
        meet = Button(label="A first meeting", submit="Roll", command="mystic.first_meeting", args=args)
        meet.fields, meet.seen_by = [Choice(name="other", label="With", source="targets")], GM_ONLY
        yield meet
    if "allergy_internal" in held and ctx.is_on("combat"):
        dose = Button(label="Allergic reaction", submit="Roll", command="mystic.allergy", args=args, seen_by=GM_ONLY)
        dose.fields = [Number(name="dice", label="Dose, in d10", value=1, min=1, max=5)]
        yield dose


@plugin.hook
def collect_trait_objections(ctx: Context, character: Character, trait: Trait) -> Iterator[str]:
    person, held = person_of(ctx, character), held_by(ctx, character)
    yield from filter(
        None, [race_objection(trait.id, RACES.at(ctx)[person.race]), unmet_need(trait.id, held, person.aptitude)]
    )


def _holder(ctx: Context, character_id: str, trait_id: str) -> Character:
    character = ctx.owned(Character, character_id)
    if trait_id not in held_by(ctx, character):
        raise Refusal(f"{character} does not have that trait.")
    return character


class TraitSave(Model):
    character: Id
    trait: Id


@plugin.command("mystic.trait_save", "Roll for a trait", who="anyone")
def roll_for_trait(ctx: Context, args: TraitSave) -> None:
    character = _holder(ctx, args.character, args.trait)
    if (test := all_traits(ctx)[args.trait].test) is None:
        raise Refusal("That trait calls for no roll.")
    card = ctx.post(f"{character} tries to {test.label.lower()}", seen_by=character.audience(ctx))
    passed = passes(ctx, character, STATS[test.stat], test.stat)
    card.say(test.passed if passed else test.failed, tone="good" if passed else "bad")
    if not passed:
        suffer(ctx, character, args.trait)


class Meeting(Model):
    character: Id
    other: Id


@plugin.command("mystic.first_meeting", "Roll a first meeting")
def meet(ctx: Context, args: Meeting) -> None:
    character, other = _holder(ctx, args.character, "charismatic"), ctx.get(Character, args.other)
    card = ctx.post(f"{other} meets {character}", seen_by=other.owners(ctx))
    if not passes(ctx, other, "keep a clear head"):
        card.say(f"{other} trusts {character}, and sees 10 more Appearance")


class Dose(Model):
    character: Id
    dice: Annotated[int, Field(ge=1, le=5)] = 1


@plugin.command("mystic.allergy", "Roll an allergic reaction")
def react_to_allergen(ctx: Context, args: Dose) -> None:
    character = _holder(ctx, args.character, "allergy_internal")
    roll = ctx.roll(f"{args.dice}d10")
    ctx.post(f"{character} has an allergic reaction", seen_by=character.audience(ctx)).say("Damage", roll=roll)
    hurt(ctx, character, int(roll.total), cause="taken ill")


class PotentialFor(Edit[Limited | Annotated[str, Field(max_length=0)]]):
    character: Id
    trait: Id


@plugin.command("mystic.choose_potential", "Choose the stat for a potential")
def choose_potential(ctx: Context, args: PotentialFor) -> None:
    character = _holder(ctx, args.character, args.trait)
    held = held_by(ctx, character)
    chosen = {key: potential_of(ctx, character, key, held.get(key, 0)) for key in POTENTIALS}
    if args.trait not in chosen or len(chosen[args.trait]) >= held[args.trait]:
        raise Refusal("There is no stat left to choose for that trait.")
    chosen[args.trait] += [name for name in LIMITED if name == args.value]
    superior, inferior = chosen.values()
    refuse_if(potential_objection(superior, inferior, RACES.at(ctx)[person_of(ctx, character).race]))
    ctx.data(character, Potential).stats[args.trait] = chosen[args.trait]
