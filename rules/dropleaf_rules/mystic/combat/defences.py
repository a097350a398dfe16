"""The defender's side: the save, the shield, and deflecting a missile."""

from collections.abc import Iterator
from dataclasses import replace

from dropleaf import Context, Modifier
from dropleaf_plugins.checks import Grade, prepare
from dropleaf_plugins.combat import Attack, Defence, combatant_of, counted
from dropleaf_rules.mystic.character import knacks_of, rank_in
from dropleaf_rules.mystic.combat.arsenal import row_of, skill_for
from dropleaf_rules.mystic.combat.attacks import has
from dropleaf_rules.mystic.combat.formulas import defending
from dropleaf_rules.mystic.combat.gear import armour_penalty, shield_of, wielded
from dropleaf_rules.mystic.combat.plugin import plugin
from dropleaf_rules.mystic.combat.rounds import is_moving

_SHIELD = "with_shield"
_DEFLECTIONS: dict[Grade, str] = {
    "critical": "Deflected",
    "success": "Deflected",
    "failure": "Fails",
    "fumble": "Fails",
}


def _shield_stance(ctx: Context, attack: Attack) -> defending.Stance:
    shield = None if attack.options.get("backstab") else shield_of(ctx, attack.target)
    if shield is None:
        return defending.Stance()
    return defending.Stance(shield=shield[1].kind, shield_used=counted(ctx, attack.target, _SHIELD) > 0)


@plugin.hook
def collect_defences(ctx: Context, attack: Attack) -> Iterator[Defence]:
    """The best is always "save", so that a standing answer holds whether or not the shield is free."""
    if defending.shield_blocks(row_of(ctx, attack.weapon), _shield_stance(ctx, attack)):
        yield Defence(id="save", label="Save with the shield", ability="prowess", tags=[_SHIELD])
        yield Defence(id="keep_shield", label="Save, and keep the shield for later", ability="prowess")
    else:
        yield Defence(id="save", label="Save", ability="prowess")


def defence_modifiers(ctx: Context, attack: Attack) -> Iterator[Modifier]:
    target, against = attack.target, row_of(ctx, attack.weapon)
    rows = [row for _, row in wielded(ctx, target)]
    paired = [row for row in rows if any(row.paired_with == other.id for other in rows if other is not row)]
    paired = paired or [row for row in rows if row.paired_with == row.id and rows.count(row) > 1]
    weapon = next(iter(paired or rows), None)
    ranged = against.kind != "melee"
    stance = replace(
        _shield_stance(ctx, attack),
        weapon=weapon,
        rank=rank_in(ctx, target, skill_for(ctx, target, weapon)) if weapon else 0,
        paired=bool(paired),
        mounted=has(ctx, target, "mounted"),
        attacker_mounted=has(ctx, attack.attacker, "mounted"),
        armour_penalty=armour_penalty(ctx, target),
        shield_used=attack.defence is None or _SHIELD not in attack.defence.tags,
        cover=ranged and has(ctx, target, "cover"),
        moving=ranged and is_moving(ctx, target),
        surprised=ranged and has(ctx, target, "surprised"),
        strafed=bool(attack.others),
        feet=attack.feet,
    )
    yield from defending.defence_lines(against, stance)


def after_defence(ctx: Context, attack: Attack) -> None:
    target, against = attack.target, row_of(ctx, attack.weapon)
    if attack.defence is None:
        return
    if _SHIELD in attack.defence.tags and (combatant := combatant_of(ctx, target)):
        combatant.count(_SHIELD)
    critical = attack.roll is not None and attack.roll.grade == "critical"
    if attack.stopped or critical or against.kind != "missile" or attack.options.get("backstab"):
        return
    competent = "missile_competent" in knacks_of(ctx, target)
    if defending.may_deflect(against, _shield_stance(ctx, attack), missile_competent=competent):
        check = prepare(ctx, target, "prowess", target="deflection", about=attack)
        attack.stopped = check.roll(ctx, f"{target}: deflection", verdicts=_DEFLECTIONS).passed
