"""Gaining and losing traits in play, and the circumstances that the GM toggles."""

from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Edit, Id, Model, Prose, Refusal
from dropleaf_plugins.advantages.plugin import plugin
from dropleaf_plugins.advantages.traits import (
    Trait,
    Traits,
    clash,
    collect_trait_objections,
    copies,
    find_trait,
    grant,
    revoke,
    set_circumstance,
    traits_of,
)


def objection_to(ctx: Context, character: Character, trait: Trait) -> str | None:
    if copies(ctx, character, trait.id) >= trait.most:
        return "Already held." if trait.most == 1 else f"Can be held {trait.most} times at most."
    held = [other for other, _ in traits_of(ctx, character)]
    return clash(trait, held) or next(iter(collect_trait_objections(ctx, character, trait)), None)


class OneTrait(Model):
    character: Id
    trait: Id


class NewTrait(OneTrait):
    override: bool = False


@plugin.command("trait.add", "Give a trait")
def add_trait(ctx: Context, args: NewTrait) -> None:
    character, trait = ctx.get(Character, args.character), find_trait(ctx, args.trait)
    if (objection := objection_to(ctx, character, trait)) and not args.override:
        raise Refusal(f"{trait.name}: {objection}")
    ctx.post(f"{character} gains {trait.name}", seen_by=character.owners(ctx)).say(trait.description, tone="muted")
    grant(ctx, character, trait.id)


@plugin.command("trait.remove", "Take away a trait")
def remove_trait(ctx: Context, args: OneTrait) -> None:
    character, trait = ctx.get(Character, args.character), find_trait(ctx, args.trait)
    if not copies(ctx, character, trait.id):
        raise Refusal(f"{character} does not have {trait.name}.")
    ctx.post(f"{character} loses {trait.name}", seen_by=character.owners(ctx))
    revoke(ctx, character, trait.id)


class TraitNote(OneTrait):
    note: Annotated[Prose, Field(max_length=200)]


@plugin.command("trait.note", "Describe a trait", who="anyone")
def note_trait(ctx: Context, args: TraitNote) -> None:
    character = ctx.owned(Character, args.character)
    if (held := ctx.data(character, Traits).held.get(args.trait)) is None:
        raise Refusal(f"{character} does not have that trait.")
    held.note = args.note.strip()


class Circumstance(Edit[bool]):
    character: Id
    circumstance: Id


@plugin.command("trait.circumstance", "Toggle a circumstance")
def toggle_circumstance(ctx: Context, args: Circumstance) -> None:
    character = ctx.get(Character, args.character)
    if not any(args.circumstance in trait.all_circumstances() for trait, _ in traits_of(ctx, character)):
        raise Refusal(f'None of the traits of {character} depends on "{args.circumstance}".', code="invalid")
    title = f"{character}: {'' if args.value else 'no longer '}{args.circumstance.lower()}"
    ctx.post(title, seen_by=character.owners(ctx))
    set_circumstance(ctx, character, args.circumstance, args.value)
