"""What experience buys a mage: capacity, spell ranks, and lessons in spells and traditions."""

from collections.abc import Iterator
from dataclasses import replace

from dropleaf import HOUR, MINUTE, Character, Context
from dropleaf_plugins.advantages import copies
from dropleaf_plugins.experience import Advance, Lesson
from dropleaf_plugins.magic import marks_on
from dropleaf_rules.mystic.character import SKILLS, person_of, rank_in
from dropleaf_rules.mystic.experience.costs import (
    CAPACITY_COST,
    NEW_SKILL_COSTS,
    SPELL_RANK_COST,
    new_spell_cost,
    teacher_gain,
)
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.innate import BARD
from dropleaf_rules.mystic.magic.lore import FIGURES, SPELLS, SpellRow, Tradition, traditions
from dropleaf_rules.mystic.magic.mages import (
    SPELLCASTING,
    add_capacity,
    home_of,
    is_mage,
    learn,
    mage_of,
    open_stat,
    spells_of,
    tradition_named,
    traditions_of,
)
from dropleaf_rules.mystic.magic.plugin import barred_from, magic_part

plugin = magic_part("learning", "Spells, ranks, traditions and capacity for experience.", "experience")

_CAPACITY, _SPELL, _RANK, _TRADITION = "magic_capacity", "spell", "spell_rank", "tradition"
_CENTS = 100


def _teachable(ctx: Context, pupil: Character) -> dict[str, SpellRow]:
    """The table's spells, and what the party has invented within the pupil's traditions."""
    held = set(mage_of(ctx, pupil).traditions)
    found = {key: row for key, row in SPELLS.at(ctx).items() if home_of(ctx, pupil, row)}
    for other in ctx.all(Character):
        for key, known in mage_of(ctx, other).spells.items() if other.party else ():
            if known.own and known.own.traditions and set(known.own.traditions) <= held:
                found.setdefault(key, known.own)
    return found


def _homes(ctx: Context, pupil: Character, spell: SpellRow) -> list[Tradition]:
    """Where the pupil could learn it. An invention that draws on several traditions goes with the weakest."""
    if spell.id in SPELLS.at(ctx):
        return [each for each in traditions_of(ctx, pupil) if each.has(spell)]
    return [each for each in traditions_of(ctx, pupil) if each.id in spell.traditions][-1:]


def _read(advance: str) -> tuple[str, str, str]:
    """Its kind, its tradition and its spell."""
    kind, tradition, spell = [*advance.split(":", 2), "", ""][:3]
    return kind, tradition, spell


def _scholarship(ctx: Context, character: Character) -> int:
    stats = open_stat(ctx, character, "intuition") + open_stat(ctx, character, "aptitude")
    return stats + rank_in(ctx, character, SPELLCASTING)


def _lesson(ctx: Context, pupil: Character, spell: SpellRow, home: Tradition, teacher_q: int) -> Lesson:
    q = teacher_q + _scholarship(ctx, pupil)
    q += formulas.BARDIC_MEMORY * (home.id == BARD and copies(ctx, pupil, "phonographic_memory") > 0)
    minutes = formulas.lesson_minutes(spell.base_cost, q, photographic=copies(ctx, pupil, "photographic_memory") > 0)
    for_hire = spell.id in SPELLS.at(ctx) and not home.any_spell
    fee = FIGURES.at(ctx)["teacher_fee"].amount * _CENTS * minutes // 60 if for_hire else None
    return Lesson(minutes * MINUTE, fee, teacher_gain(new_spell_cost(spell.base_cost)))


@plugin.hook
def collect_advances(ctx: Context, character: Character) -> Iterator[Advance]:
    if person_of(ctx, character).aptitude > 0:
        yield Advance(_CAPACITY, "Capacity +1", CAPACITY_COST, "Magic")
    if not is_mage(ctx, character):
        return
    spells, no_ranks = spells_of(ctx, character), barred_from(ctx, character, "rank")
    for key, each in spells.items():
        if each.known.rank < each.row.rank_limit:
            label, hint = f"{each.row.name}, rank {each.known.rank + 1}", "A round quicker, and often stronger."
            yield Advance(f"{_RANK}::{key}", label, SPELL_RANK_COST, "Spell ranks", hint, no_ranks)
    no_lessons, hired = barred_from(ctx, character, "learn"), FIGURES.at(ctx)["teacher_q"].amount
    for key, row in _teachable(ctx, character).items():
        for home in _homes(ctx, character, row) if key not in spells else ():
            lesson, cost = _lesson(ctx, character, row, home, hired), new_spell_cost(row.base_cost)
            yield Advance(
                f"{_SPELL}:{home.id}:{key}", row.name, cost, f"{home.name} spells", row.text, no_lessons, lesson
            )
    yield from _traditions_on_offer(ctx, character)


def _traditions_on_offer(ctx: Context, character: Character) -> Iterator[Advance]:
    held, cost, figures = mage_of(ctx, character).traditions, NEW_SKILL_COSTS["hard"], FIGURES.at(ctx)
    hours = figures["tradition_hours"].amount
    lesson = Lesson(hours * HOUR, hours * figures["teacher_fee"].amount * _CENTS, teacher_gain(cost))
    for each in traditions(ctx).values() if len(held) < len(formulas.RANKS_FOR_TRADITIONS) else ():
        if each.id not in held:
            closed = barred_from(ctx, character, "tradition") or next(_lacks(ctx, character, each), None)
            offer = Advance(
                f"{_TRADITION}:{each.id}", f"The {each.name} tradition", cost, "Traditions", each.text, closed
            )
            yield replace(offer, lesson=replace(lesson, fee=None) if each.any_spell else lesson)


def _lacks(ctx: Context, character: Character, tradition: Tradition) -> Iterator[str]:
    least = formulas.RANKS_FOR_TRADITIONS[len(mage_of(ctx, character).traditions)]
    if rank_in(ctx, character, SPELLCASTING) < least:
        yield f"It needs {least} ranks of Spellcasting."
    for first in traditions_of(ctx, character)[:1]:
        if first.clashes_with(tradition):
            yield f"A {first.name} cannot take it."
    for key in tradition.skills:
        if (skill := SKILLS.at(ctx).get(key)) and not rank_in(ctx, character, key):
            yield f"It needs the skill {skill.name}."


@plugin.hook
def collect_teacher_objections(ctx: Context, teacher: Character, advance: str) -> Iterator[str]:
    kind, tradition, key = _read(advance)
    if kind == _SPELL and key not in spells_of(ctx, teacher):
        yield f"{teacher} does not know that spell."
    if kind in (_SPELL, _TRADITION) and tradition not in mage_of(ctx, teacher).traditions:
        yield f"{teacher} is not of that tradition."
    if kind in (_SPELL, _TRADITION) and (reason := barred_from(ctx, teacher, "teach")):
        yield reason


def _link(ctx: Context, one: Character, other: Character) -> int:
    def joined(subject: str) -> bool:
        pairs = ((one, other), (other, one))
        return any(ctx.peek(m.enchantment, "caster") == b.id for a, b in pairs for m in marks_on(ctx, a, subject))

    return formulas.LINKS["apprentice" if joined("apprentice_link") else "other" if joined("mind_link") else "none"]


@plugin.hook
def decide_lesson(ctx: Context, pupil: Character, teacher: Character, advance: str) -> Lesson | None:
    kind, tradition, key = _read(advance)
    if kind != _SPELL or (spell := spells_of(ctx, teacher).get(key)) is None:
        return None
    skilled = formulas.TEACHING_SKILL * (rank_in(ctx, teacher, "teaching") > 0)
    q = _scholarship(ctx, teacher) + skilled + _link(ctx, pupil, teacher)
    return _lesson(ctx, pupil, spell.row, tradition_named(ctx, tradition), q)


@plugin.hook
def react_advanced(ctx: Context, character: Character, advance: str) -> None:
    kind, tradition, key = _read(advance)
    mage = mage_of(ctx, character)
    if kind == _CAPACITY:
        add_capacity(ctx, character, 1)
    elif kind == _RANK:
        mage.spells[key].rank += 1
    elif kind == _SPELL and key not in mage.spells and (row := _teachable(ctx, character).get(key)):
        learn(ctx, character, row, tradition)
    elif kind == _TRADITION and tradition not in mage.traditions:
        mage.traditions = [*mage.traditions, tradition][: len(formulas.RANKS_FOR_TRADITIONS)]
