"""Desperation: inventing a spell in the act of casting it."""

from collections.abc import Iterator

from dropleaf import Character, Context, Question, Toggle
from dropleaf_plugins.experience import pay
from dropleaf_plugins.magic import Art, Casting, Quote
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.inventing import (
    RULING,
    Proposal,
    can_afford,
    heed_refusal,
    proposal_fields,
    quote_invention,
    ruling_question,
)
from dropleaf_rules.mystic.magic.mages import is_mage, learn, spells_of
from dropleaf_rules.mystic.magic.plugin import barred_from, magic_option
from dropleaf_rules.mystic.magic.terms import DESPERATE, TOO_GREAT, extent_fields, teleports, terms_of

plugin = magic_option(
    "desperate_casting", "Desperate casting", "A mage can invent a spell on the spot, at a poor chance and some risk."
)


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    if is_mage(ctx, character):
        spells = spells_of(ctx, character)
        yield Art(DESPERATE, "Invent on the spot", [*proposal_fields(spells), *extent_fields()], spot=teleports(spells))


def _price(casting: Casting) -> int:
    terms = terms_of(casting)
    return formulas.invention_cost(Proposal.read(casting.options).method, terms.row.base_cost if terms else 0)


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    if casting.art != DESPERATE:
        return None
    caster, proposal = casting.caster(ctx), Proposal.read(casting.options)
    quote = quote_invention(ctx, casting, proposal)
    quote.title = f"invents {proposal.name} on the spot"
    each = formulas.invention_cost(proposal.method, 1)
    quote.remarks.append(f"It costs {each} experience a point of base cost, even if it fails.")
    if proposal.method == "design":
        quote.chance_divisors["Halved for a desperate design"] = 2
        quote.perilous, quote.doomed = True, bool(quote.objections.pop(TOO_GREAT, None))
        quote.remarks.append("Once begun it cannot be given up, and any failure is a klutz.")
    else:
        quote.chance.append(formulas.line("Untried", formulas.VARIANT))
    if reason := barred_from(ctx, caster, "desperation") or next(proposal.objections(ctx, caster), None):
        quote.objections[DESPERATE] = reason
    ruling = casting.answers.get(RULING)
    if ruling and not ruling["debt"] and not can_afford(ctx, caster, _price(casting)):
        quote.objections["experience"] = f"It would cost {_price(casting):,} experience, which {caster} lacks."
    return quote


@plugin.hook
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterator[Question]:
    if casting.art == DESPERATE and casting.step == "declare":
        debt = Toggle(name="debt", label="Allow a debt of experience", value=True)
        yield ruling_question(ctx, casting.caster(ctx), Proposal.read(casting.options), "tries in desperation:", debt)


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.art != DESPERATE:
        return
    heed_refusal(ctx, casting)
    if casting.step == "pay" and casting.result and (terms := terms_of(casting)):
        caster, price = casting.caster(ctx), _price(casting)
        pay(ctx, caster, price, on_credit=True)
        if casting.result.passed:
            learn(ctx, caster, terms.row, terms.known.tradition)
        news = f"learns {terms.row.name}, for" if casting.result.passed else "loses"
        ctx.card.say(f"{caster} {news} {price:,} experience", seen_by=caster.owners(ctx))
