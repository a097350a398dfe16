"""Hanging: a spell cast beforehand, and set off later with a word."""

from collections.abc import Iterator

from dropleaf import Character, Context
from dropleaf_plugins.advantages import copies
from dropleaf_plugins.magic import Art, Casting, Keeping, Quote, stored_spells
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.mages import is_mage, open_stat, spells_of
from dropleaf_rules.mystic.magic.plugin import barred_from, magic_option
from dropleaf_rules.mystic.magic.terms import HANG, count_field, quote_known, spell_fields, take_rounds

plugin = magic_option(
    "spell_hanging", "Hanging spells", "A few spells can be cast beforehand, and each released in a round."
)


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    if is_mage(ctx, character) and (spells := spells_of(ctx, character)):
        yield Art(HANG, "Hang a spell", [*spell_fields(spells), count_field()], aimed=False)


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    if casting.art != HANG:
        return None
    caster, quote = casting.caster(ctx), quote_known(ctx, casting)
    quote.title, quote.keeping = "hangs a spell", Keeping(id=HANG, label="Hung spell", holds_back=True)
    take_rounds(quote, "Hanging", formulas.HANGING_ROUNDS)
    slots = formulas.hanging_slots(open_stat(ctx, caster, "intuition"))
    used = sum(each.keeping.id == HANG for each in stored_spells(ctx, caster))
    quote.remarks.append(f"{used} of {slots} slots are in use. Its energy does not come back until it is released.")
    if reason := barred_from(ctx, caster, "hang"):
        quote.objections[HANG] = reason
    elif used >= slots:
        quote.objections[HANG] = f"{caster} has no slot free for another hung spell."
    return quote


@plugin.hook
def react_quoted(ctx: Context, casting: Casting) -> None:
    keeping, caster = casting.source or casting.quote.keeping, casting.caster(ctx)
    if keeping and keeping.id == HANG and copies(ctx, caster, "mute"):
        casting.quote.objections["mute"] = f"{caster} is mute, and a hung spell needs a spoken word of power."
