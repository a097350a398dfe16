"""The core attack sequence."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Query
from dropleaf_plugins.combat import (
    Attack,
    Blow,
    ConditionType,
    Damage,
    Defence,
    Health,
    Initiative,
    Weapon,
    Wounds,
)
from dropleaf_rules.mystic.character import max_htk, rank_in, stat, stat_lines
from dropleaf_rules.mystic.combat.gear import armour_penalty, wielded, worn
from dropleaf_rules.mystic.combat.plugin import plugin
from dropleaf_rules.mystic.combat.weapons import WEAPONS, WeaponRow


@plugin.hook
def decide_initiative(ctx: Context, character: Character) -> Initiative:
    roll = ctx.roll("1d10")
    die = Modifier(label="1d10", amount=int(roll.total), fixed=True)
    return Initiative([*stat_lines(ctx, character, "prowess"), die], roll)


@plugin.hook
def collect_condition_types() -> Iterator[ConditionType]:
    yield ConditionType("stunned", "Stunned", "Cannot act, but still defends.", can_act=False)


def _weapon(row: WeaponRow, item: str | None = None) -> Weapon:
    return Weapon(
        id=item or row.id,
        name=row.name,
        ability="hand_to_hand" if row.family == "unarmed" else row.family,
        kind=row.id,
        item=item,
        tags=sorted(row.classes - {"any"}),
        reach_feet=0 if row.kind == "melee" else 720,
        hint=row.damage,
    )


@plugin.hook
def collect_weapons(ctx: Context, character: Character) -> Iterator[Weapon]:
    yield from (_weapon(row, item.id) for item, row in wielded(ctx, character))
    yield from (_weapon(WEAPONS[key]) for key in ("punch", "kick"))


@plugin.hook
def collect_defences() -> Iterator[Defence]:
    yield Defence(id="save", label="Save", ability="prowess")


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    character, blow = query.character, query.about
    if query.target in ("attack", "defence"):
        yield Modifier(id="armour_penalty", label="Armour", amount=-armour_penalty(ctx, character))
    if query.target == "defence" and isinstance(blow, Attack):
        against = {"any", *blow.weapon.tags}
        for _, row in wielded(ctx, character)[:1]:
            if against & set(row.guard_against) and not against & set(row.guard_except):
                yield Modifier(id="guard", label=f"{row.name} guard", amount=row.guard)
            if against & set(row.parries):
                yield Modifier(id="parry", label="Parry", amount=min(10, rank_in(ctx, character, row.family)))
    if query.target == "soak" and isinstance(blow, Blow):
        pieces = [row for _, row in worn(ctx, character) if blow.location is None or blow.location.id in row.covers]
        if best := max(pieces, key=lambda row: row.absorbs, default=None):
            yield Modifier(id="armour", label=best.name, amount=min(best.absorbs, blow.damage))


@plugin.hook
def decide_damage(ctx: Context, blow: Blow) -> Damage | None:
    if (row := WEAPONS.rows.get(blow.weapon.kind)) is None or blow.attacker is None:
        return None
    strength = stat(ctx, blow.attacker, "hardiness") // 10 if "strength" in row.tags else 0
    lines = [Modifier(label=row.name, amount=row.add), Modifier(label="Strength", amount=strength)]
    return Damage(f"{row.dice}d10" if row.dice else None, lines)


@plugin.hook
def decide_health(ctx: Context, character: Character) -> Health:
    most = max_htk(ctx, character).total
    htk = most - ctx.data(character, Wounds).damage
    word = None if htk >= most else "Wounded" if htk * 2 > most else "Badly wounded"
    return Health("HTK", htk, most, word, conscious=htk > 0, rounds_to_live=10 if htk < 0 else None, dead=htk <= -10)
