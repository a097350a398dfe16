"""The one interpreter of what spells do."""

import math
from collections.abc import Callable

from dropleaf import Character, Context, Position, Scene, Token, feet_between, position_of
from dropleaf_plugins import combat
from dropleaf_plugins.magic.castings import Casting, casting_of, stored_spells
from dropleaf_plugins.magic.effects import Enchantment, effects_on, enchant, end_effect, lay
from dropleaf_plugins.magic.fights import has_combat
from dropleaf_plugins.magic.pools import collect_pools
from dropleaf_plugins.magic.spells import LASTING, Does, Spell, Working


def lasts(spell: Spell, working: Working) -> bool:
    return spell.seconds > 0 and (working.does in LASTING or working.does == "ruling")


def work(ctx: Context, casting: Casting, target: Character, working: Working) -> None:
    if lasts(casting.spell, working):
        enchantment = ctx.find(Enchantment, casting.enchantment)
        if enchantment is None or enchantment.lapsed:  # The target was slow to answer.
            enchantment = enchant(ctx, casting.caster(ctx), casting.spell)
            casting.enchantment = enchantment.id
        lay(ctx, enchantment, target, working)
    if working.does in _AT_ONCE and (has_combat(ctx) or working.does not in _OF_THE_BODY):
        _AT_ONCE[working.does](ctx, casting, target, working)
    elif working.does == "ruling" or not lasts(casting.spell, working):
        size = f" ({dice})" if working.dice and (dice := dice_at(working, casting.spell.rank)) else ""
        _tell(ctx, target, f"The GM rules on {casting.spell.name}{size} for {target}. {casting.spell.text}".strip())


def dice_at(working: Working, rank: int) -> str:
    amount = working.amount_at(rank)
    if working.dice is None:
        return str(amount)
    return f"{working.dice}{amount:+}" if amount else working.dice


def _tell(ctx: Context, target: Character, text: str) -> None:
    ctx.card.say(text, seen_by=target.audience(ctx))


def _damage(ctx: Context, casting: Casting, target: Character, working: Working) -> None:
    spell = casting.spell
    weapon = combat.Weapon(
        id="spell", name=spell.name, dice=dice_at(working, spell.rank), tags=["spell", *working.tags]
    )
    blow = combat.Blow(attacker=casting.caster(ctx), target=target, weapon=weapon, ignores_armour=not working.armour)
    blow.notes = {"spell": spell.id, "resisted": casting.resisted}
    combat.resolve(ctx, blow)


def _heal(ctx: Context, casting: Casting, target: Character, working: Working) -> None:
    amount = working.amount_at(casting.spell.rank)
    if working.dice:
        roll = ctx.roll(dice_at(working, casting.spell.rank), by=casting.caster(ctx))
        ctx.card.say("Healing", roll=roll, seen_by=target.audience(ctx))
        amount = math.floor(roll.total)
    before = combat.health_of(ctx, target)
    if combat.heal(ctx, target, amount):
        combat.cure(ctx, target, "bleeding")
    change = f"{target}: {before.label} {before.shown} → {combat.health_of(ctx, target).shown}"
    combat.say_about(ctx, target, change, f"The spell works on {target}", tone="good")


def _revive(ctx: Context, casting: Casting, target: Character, working: Working) -> None:
    if combat.is_dead(ctx, target):
        combat.revive(ctx, target)
        _tell(ctx, target, f"{target} lives again")
    _heal(ctx, casting, target, working)


def _cure(ctx: Context, casting: Casting, target: Character, working: Working) -> None:
    condition = combat.find_condition(ctx, target, working.subject)
    combat.cure(ctx, target, working.subject)
    text = f"{target} is no longer {condition.label.lower()}" if condition else f"{target} has nothing to be cured of"
    combat.say_about(ctx, target, text, f"The spell works on {target}", tone="good")


def _dispel(ctx: Context, casting: Casting, target: Character, working: Working) -> None:
    effects = [each for each in effects_on(ctx, target) if working.subject in ("", *each.working.tags)]
    for effect in effects:
        end_effect(ctx, effect)
    if not effects:
        _tell(ctx, target, f"There is nothing to dispel on {target}")


def _reveal(ctx: Context, casting: Casting, target: Character, working: Working) -> None:
    found = [each.label for each in effects_on(ctx, target)]
    found += [f"{each.keeping.label}: {each.spell.name}" for each in stored_spells(ctx, target)]
    found += [f"A reserve of {pool.label.lower()}" for pool in collect_pools(ctx, target)]
    found += [f"Casting {busy.spell.name}"] if (busy := casting_of(ctx, target)) else []
    text = f"Magic about {target}: {'; '.join(found) or 'none'}"
    ctx.card.say(text, seen_by=casting.caster(ctx).owners(ctx))


def _teleport(ctx: Context, casting: Casting, target: Character, working: Working) -> None:
    spot, here, most = casting.spot, position_of(ctx, target), working.amount_at(casting.spell.rank)
    if spot is None or here is None or (scene := ctx.find(Scene, spot.scene)) is None:
        _tell(ctx, target, f"{target} is teleported, and the GM says where to")
        return
    feet = feet_between(ctx, here, spot)
    if most > 0 and (feet is None or feet > most):
        _tell(ctx, target, f"{target} stays put: the spell carries {combat.distance_in_words(ctx, most)} at most")
        return
    tokens = ctx.all(Token, of=target)
    token = next((each for each in tokens if each.scene == scene.id), tokens[0])
    token.x, token.y = _free_cell(ctx, scene, spot, token)
    token.scene = scene.id
    _tell(ctx, target, f"{target} is teleported")


def _free_cell(ctx: Context, scene: Scene, spot: Position, mover: Token) -> tuple[float, float]:
    """Hidden tokens take no room, or the gap would show where they are."""
    taken = {(int(each.x), int(each.y)) for each in ctx.all(Token, of=scene) if not each.hidden and each is not mover}
    cells = ((int(spot.x) + right, int(spot.y) + down) for right in range(-2, 3) for down in range(-2, 3))
    free = [
        (x + 0.5, y + 0.5) for x, y in cells if 0 <= x < scene.columns and 0 <= y < scene.rows and (x, y) not in taken
    ]
    return min(free, key=lambda cell: math.dist(cell, (spot.x, spot.y)), default=(mover.x, mover.y))


_OF_THE_BODY: frozenset[Does] = frozenset({"damage", "heal", "revive", "cure"})
_AT_ONCE: dict[Does, Callable[[Context, Casting, Character, Working], None]] = {
    "damage": _damage,
    "heal": _heal,
    "revive": _revive,
    "cure": _cure,
    "dispel": _dispel,
    "reveal": _reveal,
    "teleport": _teleport,
}
