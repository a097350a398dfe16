"""What becomes of a spell that is klutzed."""

import math

from dropleaf import Character, Context, characters_within, position_of
from dropleaf_plugins import combat
from dropleaf_plugins.creation import pick
from dropleaf_plugins.magic import LASTING, Casting, Working, has_combat, postpone, spend
from dropleaf_rules.mystic.magic.lore import KLUTZES, SPELLS, Klutz
from dropleaf_rules.mystic.magic.terms import Terms

NOVEL = "novel"  # Noted on a casting whose klutz made an effect that could be learned.
_STRAY_FEET = 30


def klutz(ctx: Context, casting: Casting, terms: Terms) -> None:
    caster, roll = casting.caster(ctx), ctx.roll("1d100")
    rows = sorted(KLUTZES.at(ctx).values(), key=lambda row: row.up_to)
    row = next((each for each in rows if roll.total <= each.up_to), rows[-1])
    ctx.card.say(f"Klutz! {row.text}", roll=roll, verdict=row.name, tone="bad")
    if row.does == "drain":
        spend(ctx, caster, casting.spell.pools, _amount(ctx, row, "Energy lost"))
    elif row.does == "stun" and has_combat(ctx):
        combat.afflict(ctx, caster, "stunned", rounds=_amount(ctx, row, "Rounds"))
    elif row.does == "backlash" and has_combat(ctx):
        weapon = combat.Weapon(id="backlash", name=row.name, dice=row.dice, tags=["spell"])
        combat.resolve(ctx, combat.Blow(target=caster, weapon=weapon, ignores_armour=True))
    elif casting.quote.keeping is None:  # Only a success is stored.
        _go_astray(ctx, casting, terms, row)


def _amount(ctx: Context, row: Klutz, label: str) -> int:
    roll = ctx.roll(row.dice)
    ctx.card.say(label, roll=roll)
    return max(1, math.floor(roll.total))


def _go_astray(ctx: Context, casting: Casting, terms: Terms, row: Klutz) -> None:
    spell = casting.spell
    if row.does == "delayed":
        postpone(ctx, casting, _amount(ctx, row, "Rounds of delay") * combat.round_seconds(ctx))
    elif row.does == "wrong_target" and (bystanders := _bystanders(ctx, casting)):
        casting.targets, spell.reach_feet, casting.stopped = [pick(ctx, bystanders).id], None, False
    elif row.does == "reversed" and (backwards := [back for each in spell.workings if (back := each.reversed())]):
        _becomes(ctx, casting, f"Reversed {spell.name}", "", backwards, hostile=not spell.hostile)
    elif row.does == "altered":
        others = [each for each in SPELLS.at(ctx).values() if each.id != spell.id and each.does != "teleport"]
        other = pick(ctx, [each for each in others if each.base_cost <= terms.row.base_cost] or others)
        _becomes(ctx, casting, f"Stray {other.name}", other.text, other.workings(), hostile=other.hostile)
    elif row.does in ("wrong_target", "reversed"):
        ctx.card.say("Nothing comes of it.", tone="muted")


def _bystanders(ctx: Context, casting: Casting) -> list[Character]:
    caster = casting.caster(ctx)
    here = position_of(ctx, caster)
    near = [each for each, _ in characters_within(ctx, here, _STRAY_FEET)] if here else [caster]
    return [each for each in near if each.id not in casting.targets and each.ready and not each.hidden]


def _becomes(ctx: Context, casting: Casting, name: str, text: str, workings: list[Working], *, hostile: bool) -> None:
    spell = casting.spell
    spell.id, spell.name, spell.text, spell.workings, spell.hostile = "", name[:80], text, workings, hostile
    spell.upkeep = None
    if any(each.does in LASTING for each in workings):
        spell.seconds = max(spell.seconds, combat.round_seconds(ctx))
    casting.stopped, casting.notes[NOVEL] = False, True
    ctx.card.say(f"It becomes {spell.name}", tone="warning")
