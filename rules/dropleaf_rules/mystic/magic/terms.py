"""The spell form, and the quote that every way of casting starts from."""

from collections.abc import Iterator

from dropleaf import Breakdown, Character, Choice, Context, FormField, Model, Number, Option, Refusal
from dropleaf_plugins.combat import round_seconds
from dropleaf_plugins.magic import LASTING, Casting, Quote, Spell
from dropleaf_rules.mystic.combat import armour_penalty
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.formulas import DURATIONS, RANGES
from dropleaf_rules.mystic.magic.lore import MOST_RANKS, SpellRow
from dropleaf_rules.mystic.magic.mages import (
    ENERGY,
    SPELLCASTING,
    Known,
    Learned,
    open_stat,
    place_of,
    spells_of,
    tradition_named,
)

DIRECT, RITUAL, HANG, DESPERATE = "spell", "ritual", "hang", "desperate"  # Arts that more than one rule knows of.
MAGIC_SAVE, TOOLS = "magic_save", "tools"
TOO_GREAT = "too_great"  # The id of the objection to a base cost above the caster's aptitude.
_TERMS = "terms"


class Terms(Model):
    """The spell as the caster knows it, kept with the casting for the rules that come after."""

    row: SpellRow
    known: Known


def terms_of(casting: Casting) -> Terms | None:
    """None for the release of a stored spell, and for another game's art."""
    return Terms.model_validate(casting.notes[_TERMS]) if _TERMS in casting.notes else None


def spell_options(spells: dict[str, Learned]) -> list[Option]:
    return [
        Option(value=key, label=f"{each.row.name} ({each.row.base_cost})", hint=each.row.text or None)
        for key, each in spells.items()
    ]


def extent_fields() -> list[FormField]:
    def priced(label: str, cost: int) -> str:
        return f"{label} (+{cost})" if cost else label

    ranges = [Option(value=key, label=priced(each.label, each.cost)) for key, each in RANGES.items()]
    spans = [Option(value=key, label=priced(each.label, each.cost)) for key, each in DURATIONS.items()]
    return [
        Choice(name="range", label="Range", options=ranges),
        Choice(name="duration", label="Duration", options=spans),
    ]


def spell_fields(spells: dict[str, Learned]) -> list[FormField]:
    fields = [Choice(name="spell", label="Spell", options=spell_options(spells)), *extent_fields()]
    if any(each.known.rank > 1 for each in spells.values()):
        hint = "0 casts it at your full rank."
        fields.append(Number(name="rank", label="Rank of effect", min=0, max=MOST_RANKS, hint=hint, advanced=True))
    return fields


def count_field() -> Number:
    return Number(name="count", label="Number of targets", value=1, min=1, max=100)


def teleports(spells: dict[str, Learned]) -> bool:
    return any(working.does == "teleport" for each in spells.values() for working in (each.row, *each.row.also))


def quote_known(ctx: Context, casting: Casting) -> Quote:
    caster = casting.caster(ctx)
    if (spell := spells_of(ctx, caster).get(casting.text("spell"))) is None:
        raise Refusal(f"{caster} does not know that spell.")
    return quote_spell(ctx, casting, spell.row, spell.known)


def quote_spell(ctx: Context, casting: Casting, row: SpellRow, known: Known) -> Quote:
    caster = casting.caster(ctx)
    casting.notes[_TERMS] = Terms(row=row, known=known).to_json()
    reach = next(key for key in RANGES if key == casting.text("range"))
    duration = next(key for key in DURATIONS if key == casting.text("duration"))
    targets = casting.number("count") or max(1, len(casting.targets))
    workings = row.workings()
    lasts = row.lasting or any(each.does in LASTING for each in workings)
    spell = Spell(
        id=row.id,
        name=row.name,
        text=row.text,
        workings=workings,
        rank=min(known.rank, casting.number("rank") or known.rank),
        hostile=row.hostile,
        targets=targets,
        reach_feet=RANGES[reach].feet,
        seconds=DURATIONS[duration].rounds * round_seconds(ctx) if lasts else 0,
        upkeep=formulas.upkeep(duration) if row.lasting else None,
        pools=[ENERGY],
        resisted_with=MAGIC_SAVE,
    )
    armour = armour_penalty(ctx, caster) if tradition_named(ctx, known.tradition).gestures else 0
    quote = Quote(
        spell=spell,
        cost=Breakdown(modifiers=formulas.cost_lines(row.base_cost, reach, duration, targets), unit=" energy"),
        ability=SPELLCASTING,
        chance=list(formulas.chance_lines(place_of(ctx, caster, known.tradition), armour)),
    )
    quote.rounds.add("Casting", formulas.casting_rounds(row.base_cost, known.rank))
    quote.objections = dict(_objections(ctx, casting, caster, row, known, targets))
    return quote


def _objections(
    ctx: Context, casting: Casting, caster: Character, row: SpellRow, known: Known, targets: int
) -> Iterator[tuple[str, str]]:
    aptitude = open_stat(ctx, caster, "aptitude")
    if aptitude < 1:
        yield "no_aptitude", f"{caster} has no Magical Aptitude."
    elif row.base_cost > aptitude:
        yield (
            TOO_GREAT,
            f"{row.name} has a base cost of {row.base_cost}, above {caster}'s Magical Aptitude of {aptitude}.",
        )
    if casting.number("rank") > known.rank:
        yield "rank", f"{caster} knows {row.name} at rank {known.rank}."
    if not row.ranged and casting.text("range") != "touch":
        yield "range", f"{row.name} works only by touch."
    if not row.lasting and casting.text("duration") != "round":
        yield "duration", f"{row.name} cannot be made to last. Choose 1 round."
    if not row.many and targets > 1:
        yield "targets", f"{row.name} takes only one target."


def take_rounds(quote: Quote, label: str, rounds: int) -> None:
    """In place of the spell's own time."""
    quote.rounds = Breakdown(modifiers=[formulas.line(label, rounds)])
