"""Rushing: a quicker casting at a worse chance."""

from collections.abc import Iterator

from dropleaf import Context, FormField, Number
from dropleaf_plugins.magic import Casting
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.plugin import magic_option
from dropleaf_rules.mystic.magic.terms import DESPERATE, DIRECT, terms_of

plugin = magic_option("rushing", "Rushing a spell", "A caster may save rounds, at −10 for each.")


@plugin.hook
def collect_casting_options(art: str) -> Iterator[FormField]:
    if art in (DIRECT, DESPERATE):
        yield Number(name="rush", label="Rush by (−10 a round)", min=0, max=1000)


@plugin.hook
def react_quoted(ctx: Context, casting: Casting) -> None:
    if not (rush := casting.number("rush")) or (terms := terms_of(casting)) is None:
        return
    quote, most = casting.quote, formulas.casting_rounds(terms.row.base_cost, terms.known.rank) - 1
    if quote.perilous:
        quote.objections["rush"] = "A spell that is being invented cannot be rushed."
    elif rush > most and quote.priced:
        quote.objections["rush"] = f"{terms.row.name} can be rushed by {most} at most."
    quote.rounds.add("Rushed", -min(rush, most))
    quote.chance.append(formulas.line("Rushed", formulas.rushing(rush)))
