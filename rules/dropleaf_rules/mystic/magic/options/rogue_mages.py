"""Rogues: mages with no tradition, who pick up spells by watching."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, Json, Model, Option, Question, Viewer, position_of
from dropleaf_plugins.checks import prepare
from dropleaf_plugins.combat import ATTACKS, OTHER_ACTIONS, combatant_of
from dropleaf_plugins.experience import pay
from dropleaf_plugins.magic import Casting, casting_of, is_helpless
from dropleaf_rules.mystic.character import rank_in, stat_lines
from dropleaf_rules.mystic.experience.costs import new_spell_cost
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.casting import is_blinded
from dropleaf_rules.mystic.magic.inventing import can_afford
from dropleaf_rules.mystic.magic.lore import SpellRow, Tradition
from dropleaf_rules.mystic.magic.mages import SPELLCASTING, is_mage, learn, mage_of
from dropleaf_rules.mystic.magic.plugin import Pursuit, magic_option
from dropleaf_rules.mystic.magic.terms import TOOLS, terms_of

plugin = magic_option("rogue_mages", "Rogue mages", "A self-taught mage learns spells by watching others cast them.")

_ROGUE = Tradition(id="rogue", name="Rogue", text="Self-taught. Learns by watching other mages.", any_spell=True)
_ANALYSIS = "spell_analysis"
_CANNOT: dict[Pursuit, str] = {
    "rank": "buy spell ranks",
    "teach": "teach",
    "tradition": "learn another tradition",
    "research": "research spells",
    "desperation": "invent spells",
    "klutz": "learn from a klutz",
}


@plugin.hook
def collect_traditions() -> Iterator[Tradition]:
    yield _ROGUE


def _is_rogue(ctx: Context, character: Character) -> bool:
    """At teacher level it has founded a tradition, and is a rogue no longer."""
    rogue = mage_of(ctx, character).traditions[:1] == [_ROGUE.id]
    return rogue and 0 < rank_in(ctx, character, SPELLCASTING) < formulas.TEACHER_RANK


@plugin.hook
def decide_magical_standing(ctx: Context, character: Character) -> str | None:
    return "Rogue mage" if _is_rogue(ctx, character) else None


@plugin.hook
def collect_mage_objections(ctx: Context, character: Character, pursuit: Pursuit) -> Iterator[str]:
    if pursuit in _CANNOT and _is_rogue(ctx, character):
        yield f"A rogue cannot {_CANNOT[pursuit]} before {formulas.TEACHER_RANK} ranks of Spellcasting."


class Glimpse(Model):
    rogue: str
    spell: SpellRow
    rank: int
    tools: list[str]


def _watches(ctx: Context, rogue: Character, caster: Character) -> bool:
    combatant, here, there = combatant_of(ctx, rogue), position_of(ctx, rogue), position_of(ctx, caster)
    if casting_of(ctx, rogue) or is_helpless(ctx, rogue) or is_blinded(ctx, rogue):
        return False
    if (combatant and combatant.this_round.keys() & {ATTACKS, OTHER_ACTIONS}) or (
        here and there and here.scene != there.scene
    ):
        return False
    return Viewer(seat=rogue.owner, gm=rogue.owner is None).within(caster.audience(ctx))


def _could_learn(ctx: Context, rogue: Character, spell: SpellRow) -> bool:
    new = spell.id not in mage_of(ctx, rogue).spells
    return new and _is_rogue(ctx, rogue) and can_afford(ctx, rogue, new_spell_cost(spell.base_cost))


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.step != "release" or casting.stopped or casting.fumbled or (terms := terms_of(casting)) is None:
        return
    caster, spell = casting.caster(ctx), terms.row
    for rogue in ctx.all(Character) if is_mage(ctx, caster) else ():
        if rogue is not caster and rogue.ready and _could_learn(ctx, rogue, spell) and _watches(ctx, rogue, caster):
            options = [Option(value="no", label="Let it go"), Option(value="yes", label="Try to learn it")]
            question = Question(
                id="watch",
                title=f"{rogue} saw {caster} cast {spell.name}",
                text=f"Trying costs {new_spell_cost(spell.base_cost):,} experience, even if it fails.",
                fields=[Choice(name="answer", label="Answer", options=options)],
                character=rogue.id,
                standing="When another mage casts",
                announced=False,
            )
            glimpse = Glimpse(rogue=rogue.id, spell=spell, rank=casting.spell.rank, tools=casting.several(TOOLS))
            ctx.ask(question, copy_spell, glimpse)


@plugin.answer
def copy_spell(ctx: Context, glimpse: Glimpse, values: Json) -> None:
    rogue, spell, card = ctx.get(Character, glimpse.rogue), glimpse.spell, ctx.card_id
    if values["answer"] != "yes" or is_helpless(ctx, rogue) or not _could_learn(ctx, rogue, spell):
        return
    pay(ctx, rogue, cost := new_spell_cost(spell.base_cost))
    ctx.post(f"{rogue} tries to copy {spell.name}, for {cost:,} experience", seen_by=rogue.owners(ctx))
    lines = stat_lines(ctx, rogue, "aptitude")
    if rank_in(ctx, rogue, _ANALYSIS) and prepare(ctx, rogue, _ANALYSIS).roll(ctx).passed:
        lines.append(formulas.line("Spell Analysis", formulas.ANALYSED))
    if prepare(ctx, rogue, "intuition", target="copy_spell", extra=lines).roll(ctx, "Copying it").passed:
        learn(ctx, rogue, spell, _ROGUE.id, min(glimpse.rank, spell.rank_limit)).tools = glimpse.tools
        ctx.card.say(f"{rogue} learns {spell.name}", tone="good")
    ctx.reopen_card(card)
