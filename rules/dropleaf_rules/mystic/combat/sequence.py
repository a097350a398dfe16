"""The book's part in each step of an attack."""

from collections.abc import Iterator

from dropleaf import Context, Modifier, Preset, Query
from dropleaf_plugins.combat import Attack, Blow, Damage
from dropleaf_plugins.inventory import Item, set_equipped, use_up
from dropleaf_rules.mystic.character import stat
from dropleaf_rules.mystic.combat.armour import note_armour, soak_modifiers
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.attacks import POISON, attack_modifiers, has
from dropleaf_rules.mystic.combat.defences import after_defence, defence_modifiers
from dropleaf_rules.mystic.combat.formulas.harming import damage_dice, damage_lines
from dropleaf_rules.mystic.combat.gear import carrying
from dropleaf_rules.mystic.combat.plugin import plugin
from dropleaf_rules.mystic.combat.rounds import note_attack
from dropleaf_rules.mystic.combat.weapons import WEAPONS

_SLOW_RULES = (
    *("weapon_readying", "fumbles", "hit_locations", "disarming", "armour_wear", "rebound", "weapon_requirements"),
    *("ammunition", "head_damage", "rushing", "blind_casting", "rituals", "spell_tools", "spell_hanging"),
    *("token_magic", "spell_design", "desperate_casting", "klutz_learning", "latents", "rogue_mages"),
)


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    blow = query.about
    if query.target == "attack" and isinstance(blow, Attack):
        yield from attack_modifiers(ctx, blow)
    elif query.target == "defence" and isinstance(blow, Attack):
        yield from defence_modifiers(ctx, blow)
    elif query.target == "soak" and isinstance(blow, Blow):
        yield from soak_modifiers(ctx, blow)


@plugin.hook
def decide_damage(ctx: Context, blow: Blow) -> Damage | None:
    if (row := WEAPONS.at(ctx).get(blow.weapon.kind)) is None or blow.attacker is None:
        return None
    dice = damage_dice(row, mounted=has(ctx, blow.attacker, "mounted"))
    hardiness = stat(ctx, blow.attacker, "hardiness") if "strength" in row.tags else 0
    return Damage(f"{dice}d10" if dice else None, list(damage_lines(row, hardiness)))


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "soak":
        note_armour(ctx, blow)
    elif blow.step == "defend" and isinstance(blow, Attack):
        after_defence(ctx, blow)
    elif blow.step == "roll" and isinstance(blow, Attack):
        _after_roll(ctx, blow)


def _after_roll(ctx: Context, attack: Attack) -> None:
    row = row_of(ctx, attack.weapon)
    note_attack(ctx, attack, row)
    if attack.options.get("poison") and (poison := carrying(ctx, attack.attacker, POISON)):
        use_up(ctx, poison)
    if "returns" in row.tags and (item := ctx.find(Item, attack.weapon.item)):
        if attack.stopped:
            ctx.card.say(f"{item.name} comes back", tone="muted", seen_by=attack.attacker.audience(ctx))
        else:
            set_equipped(ctx, item, False)


@plugin.hook
def collect_presets() -> Iterator[Preset]:
    yield Preset("quick", "Quick", {f"mystic.{rule}": False for rule in _SLOW_RULES})
