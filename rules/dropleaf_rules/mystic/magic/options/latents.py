"""Latents: those with aptitude and no training. A wild one can make things happen."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import GM_ONLY, Call, Character, Context, Data, Edit, Id, Question, Section, Seen, Toggle
from dropleaf_plugins.magic import TAB, Art, Casting, Quote
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.magic.inventing import (
    Proposal,
    description_field,
    heed_refusal,
    quote_invention,
    ruling_question,
)
from dropleaf_rules.mystic.magic.mages import is_mage
from dropleaf_rules.mystic.magic.plugin import magic_option
from dropleaf_rules.mystic.magic.terms import extent_fields

plugin = magic_option(
    "latents", "Latents", "The untrained with any aptitude are latents; a wild one casts on Intuition."
)

_WILD = "wild"


@plugin.data(Character)
class Latent(Data):
    wild: Annotated[bool, Seen.OWNERS] = False


def _is_latent(ctx: Context, character: Character) -> bool:
    return person_of(ctx, character).aptitude > 0 and not is_mage(ctx, character)


@plugin.hook
def decide_magical_standing(ctx: Context, character: Character) -> str | None:
    if not _is_latent(ctx, character):
        return None
    return "Wild latent" if ctx.data(character, Latent).wild else "Latent"


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if _is_latent(ctx, character):
        wild = Toggle(label="Wild latent", hint="Works magic on an Intuition check.", seen_by=GM_ONLY)
        wild.value, wild.edit = (
            ctx.data(character, Latent).wild,
            Call(command="mystic.set_wild", args={"character": character.id}),
        )
        yield Section(id="reserves", title="Reserves", tab=TAB, order=40, widgets=[wild])


class SetWild(Edit[bool]):
    character: Id


@plugin.command("mystic.set_wild", "Make a latent wild")
def set_wild(ctx: Context, args: SetWild) -> None:
    character = ctx.get(Character, args.character)
    ctx.data(character, Latent).wild = args.value
    ctx.describe(f"{character} is {'now' if args.value else 'no longer'} a wild latent")


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    if _is_latent(ctx, character) and ctx.data(character, Latent).wild:
        yield Art(_WILD, "Work wild magic", [description_field(), *extent_fields()], at_hand=True)


def _wish(casting: Casting) -> Proposal:
    return Proposal.read({**casting.options, "name": "Wild magic"})


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    if casting.art != _WILD:
        return None
    quote = quote_invention(ctx, casting, _wish(casting))
    quote.title, quote.ability, quote.tags = "works wild magic", "intuition", ["skill"]
    return quote


@plugin.hook
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterator[Question]:
    if casting.art == _WILD and casting.step == "declare":
        yield ruling_question(ctx, casting.caster(ctx), _wish(casting), "tries")


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.art == _WILD:
        heed_refusal(ctx, casting)
