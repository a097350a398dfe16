"""Readying: drawing a weapon, changing it, or switching between weapon and magic costs initiative."""

from dropleaf import Character, Context, Data
from dropleaf_plugins.combat import Action, Combatant, combatant_of, delay
from dropleaf_plugins.inventory import Item
from dropleaf_rules.mystic.combat.formulas.hitting import READYING, Readying
from dropleaf_rules.mystic.combat.gear import PUT_AWAY, held
from dropleaf_rules.mystic.combat.plugin import combat_option

plugin = combat_option(
    "weapon_readying", "Readying a weapon", "Drawing or changing a weapon in a fight costs initiative.", "mystic.arms"
)

_PAID = "readying"


@plugin.data(Combatant)
class LastUsed(Data):
    kind: str = ""  # "attack" or "magic".


def _charge(ctx: Context, character: Character, combatant: Combatant, label: str, readying: Readying) -> None:
    """However often it changes its mind in a round, a fighter pays only for the dearest change."""
    if (more := READYING[readying] - combatant.this_round.get(_PAID, 0)) > 0:
        combatant.count(_PAID, more)
        delay(ctx, character, label, more)


@plugin.hook
def react_equipped(ctx: Context, item: Item) -> None:
    character = ctx.get(Character, item.character)
    in_hand = {each.id: row for each, row in held(ctx, character)}
    if item.id not in in_hand or (combatant := combatant_of(ctx, character)) is None:
        return
    last = ctx.data(combatant, LastUsed)
    change = len(in_hand) > 1 or PUT_AWAY in combatant.this_round or last.kind == "magic"
    bow, last.kind = in_hand[item.id].family == "bows", ""
    if change:
        _charge(ctx, character, combatant, f"Changing to {item.name}", "change_bow" if bow else "change")
    else:
        _charge(ctx, character, combatant, f"Drawing {item.name}", "draw_bow" if bow else "draw")


@plugin.hook
def react_action(ctx: Context, action: Action) -> None:
    if action.kind not in ("attack", "magic") or (combatant := combatant_of(ctx, action.character)) is None:
        return
    last = ctx.data(combatant, LastUsed)
    if last.kind not in ("", action.kind) and held(ctx, action.character):
        label = "Switching to magic" if action.kind == "magic" else "Switching from magic"
        _charge(ctx, action.character, combatant, label, "change")
    last.kind = action.kind
