"""Casting a held spell: its form, its cost and its roll."""

from collections.abc import Iterator

from dropleaf import Breakdown, Character, Choice, Context, Option, Refusal
from dropleaf_plugins.combat import round_seconds
from dropleaf_plugins.magic import Art, Casting, Quote, Spell, Working, held_spells
from dropleaf_rules.micea.numbers import feet, line
from dropleaf_rules.micea.sorcery import formulas
from dropleaf_rules.micea.sorcery.spells import MANA, Known, base_power, decide_mind, known_spells, plugin
from dropleaf_rules.micea.tables import figures

ART, WARD = "sorcery", "micea_ward"
_RULE = "Sorcerous Skill Notes"


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    if (mind := decide_mind(ctx, character)) and (held := held_spells(ctx, character, mind)):
        options = [Option(value=each.id, label=each.name, hint=f"{each.levels} mana") for each in held]
        yield Art(ART, "Cast", [Choice(name="spell", label="Spell", options=options)], [MANA], at_hand=True)


def _spell(ctx: Context, caster: Character, known: Known) -> Spell:
    rules, dice = figures(ctx), f"{known.dice}d6"
    spell = Spell(name=known.name, text=known.form.text, pools=[MANA], reach_feet=feet(rules.spell_range_metres))
    if known.form.does == "strike":
        spell.hostile, spell.resisted_with = True, "power"
        spell.workings = [Working(does="damage", dice=dice, armour=False)]
    elif known.form.does == "ward":
        spell.seconds = rules.ward_rounds * round_seconds(ctx)
        spell.workings = [Working(does="mark", subject=WARD, dice=dice, label="Ward")]
    else:
        spell.text, spell.reach_feet = f"{spell.text} Base Power Level {base_power(ctx, caster)}.", None
        spell.workings = [Working(does="ruling")]
    return spell


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    if casting.art != ART:
        return None
    caster = casting.caster(ctx)
    if (known := next((each for each in known_spells(ctx, caster) if each.id == casting.text("spell")), None)) is None:
        raise Refusal(f"{caster} does not know that spell.")
    return Quote(
        spell=_spell(ctx, caster, known),
        cost=Breakdown(modifiers=[line("Spell levels", formulas.levels(known.dice), _RULE)]),
        rounds=Breakdown(modifiers=[line("One action", 1)]),
        ability=known.skill.id,
        remarks=[f"A failure costs {formulas.FAILURE_COST} mana."],
    )
