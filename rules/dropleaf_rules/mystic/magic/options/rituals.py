"""Rituals: an hour's work, in which other mages add their ranks and their energy."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, FormField, Modifier, Number, Query, Toggle
from dropleaf_plugins.magic import Art, Casting, Quote, existing
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.casting import UNSIGHTED
from dropleaf_rules.mystic.magic.mages import is_mage, mage_of, spells_of
from dropleaf_rules.mystic.magic.plugin import magic_option
from dropleaf_rules.mystic.magic.terms import (
    RITUAL,
    TOO_GREAT,
    quote_known,
    spell_fields,
    take_rounds,
    teleports,
    terms_of,
)

plugin = magic_option("rituals", "Rituals", "An hour's casting at +20, with the ranks and energy of a circle of mages.")

_NEEDS_PARTNER = "needs_partner"


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    if is_mage(ctx, character) and (spells := spells_of(ctx, character)):
        linked = "In sight throughout, or reached through something of theirs. Range is then free."
        circle: list[FormField] = [
            Choice(name="partners", label="Invite other mages", source="targets", multiple=True),
            Number(name="spectators", label="Spectators", min=0, max=100),
            Toggle(name="linked", label="The targets are linked", hint=linked),
        ]
        yield Art(RITUAL, "Hold a ritual", [*spell_fields(spells), *circle], spot=teleports(spells))


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    if casting.art != RITUAL:
        return None
    quote = quote_known(ctx, casting)
    spell, quote.title = quote.spell, f"begins a ritual: {quote.spell.name}"
    quote.invited = [key for key in casting.several("partners") if key != casting.character]
    take_rounds(quote, "Ritual", formulas.RITUAL_ROUNDS)
    quote.remarks.append("Nobody in the circle can lie to the others without being caught.")
    if casting.flag("linked") or set(casting.targets) <= {casting.character, *quote.invited}:
        quote.cost.modifiers = [each for each in quote.cost.modifiers if each.label != formulas.RANGE]
        spell.reach_feet = None
    elif spell.reach_feet == 0:
        quote.objections["circle"] = "A target outside the circle must be linked, or given range."
    if spell.hostile and set(casting.targets) & set(quote.invited):
        quote.objections["guests"] = "Combat magic cannot be used on one who is invited into the circle."
    casting.notes[_NEEDS_PARTNER] = bool(quote.invited and quote.objections.pop(TOO_GREAT, None))
    return quote


@plugin.hook
def react_quoted(casting: Casting) -> None:
    if casting.art == RITUAL and casting.spell.reach_feet is None:
        casting.quote.objections.pop(UNSIGHTED, None)


@plugin.hook
def collect_modifiers(query: Query) -> Iterator[Modifier]:
    if query.target == "cast" and isinstance(casting := query.about, Casting) and casting.art == RITUAL:
        yield from formulas.ritual_lines(1 + len(casting.helpers), casting.number("spectators"))


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.art != RITUAL or casting.stopped or (terms := terms_of(casting)) is None:
        return
    partners, spell = existing(ctx, casting.helpers), casting.spell
    if casting.step == "declare":
        for each in (partner for partner in partners if not is_mage(ctx, partner)):
            casting.helpers.remove(each.id)
            ctx.card.say(f"{each} stays out", seen_by=each.audience(ctx))
    elif casting.step in ("join", "wait") and casting.notes[_NEEDS_PARTNER] and not (partners or casting.overridden):
        casting.stop(ctx, f"{spell.name} is too great to cast without a partner.")
    elif casting.step == "wait":
        known = filter(None, (mage_of(ctx, partner).spells.get(spell.id) for partner in partners))
        ranks = [(each.rank, each.tradition == terms.known.tradition) for each in known]
        rank = formulas.pooled_rank(spell.rank, ranks, max(spell.rank, terms.row.rank_limit))
        if rank > spell.rank:
            spell.rank = rank
            ctx.card.say(f"Together they cast it at rank {rank}", tone="good")
