"""Disarming: a harder blow that knocks a weapon away instead of wounding."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Query, Toggle
from dropleaf_plugins.combat import Attack, Blow, disable
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.formulas.hitting import disarm_line, disarm_objections
from dropleaf_rules.mystic.combat.gear import held, wielded
from dropleaf_rules.mystic.combat.plugin import combat_option

plugin = combat_option("disarming", "Disarming", "Knock a weapon away, at -50, with a weapon that has a guard.")


def _disarms(blow: object) -> bool:
    return isinstance(blow, Attack) and bool(blow.options.get("disarm"))


@plugin.hook
def collect_attack_options(ctx: Context, character: Character) -> Iterator[Toggle]:
    if any(row.guard > 0 for _, row in wielded(ctx, character)):
        yield Toggle(name="disarm", label="Disarm", advanced=True)


@plugin.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    if _disarms(attack):
        yield from disarm_objections(row_of(ctx, attack.weapon), aimed=attack.options.get("aim", "none") != "none")
        if not held(ctx, attack.target):
            yield f"{attack.target} holds no weapon."


@plugin.hook
def collect_modifiers(query: Query) -> list[Modifier]:
    return [disarm_line()] if query.target == "attack" and _disarms(query.about) else []


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "declare" and _disarms(blow):
        blow.notes["no_critical"] = True
    elif blow.step == "defend" and _disarms(blow) and not blow.stopped:
        blow.stopped = True
        for item, _ in held(ctx, blow.target)[:1]:
            disable(ctx, item, "Knocked away", rounds=int(ctx.roll("1d10").total))
