"""Which defences are open against a hit, and their target numbers."""

from collections.abc import Iterable, Iterator
from typing import get_args

from dropleaf import Context, Modifier
from dropleaf_plugins.combat import ATTACKS, Attack, Defence, combatant_of, counted
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.combat.formulas import OFF_HAND, DefenceKind, defence_lines, meets, outpaces
from dropleaf_rules.percentile.combat.state import defensive_steps, fighting, kind_of, next_action, off_hand_is_free
from dropleaf_rules.percentile.figures import figures

_OUTPACED = "percentile.outpaced"
_KINDS: dict[str, DefenceKind] = {kind: kind for kind in get_args(DefenceKind)}


def note_speed(ctx: Context, attack: Attack) -> None:
    """Settled as the attack is rolled, so that nothing done while a prompt waits can change it."""
    attacker, target = combatant_of(ctx, attack.attacker), combatant_of(ctx, attack.target)
    if attack.stopped or not (attacker and target) or counted(ctx, attack.attacker, ATTACKS) != 1:
        return
    if outpaces(attacker.initiative.total, target.initiative.total, figures(ctx)):
        attack.notes[_OUTPACED] = True
        ctx.card.say(
            f"Too fast for {attack.target} to defend against", tone="warning", seen_by=attack.target.audience(ctx)
        )


def open_defences(ctx: Context, attack: Attack, defences: Iterable[Defence]) -> Iterator[Defence]:
    """Those of `defences` that can meet this attack now. Each one's id is its kind."""
    if attack.notes.get(_OUTPACED):
        return
    for defence in defences:
        kind = _KINDS[defence.id]
        if meets(kind, kind_of(attack.weapon) or "melee") and (
            kind not in OFF_HAND or off_hand_is_free(ctx, attack.target)
        ):
            yield defence


@fighting.hook
def collect_defences(ctx: Context, attack: Attack) -> Iterator[Defence]:
    bare = [
        Defence(id="block", label="Block", ability="brawling"),
        Defence(id="dodge", label="Dodge", ability="action"),
    ]
    return open_defences(ctx, attack, bare)


def defence_modifiers(ctx: Context, attack: Attack) -> list[Modifier]:
    if attack.defence is None or attack.defence.id not in _KINDS:
        return []
    target = attack.target
    skill = rating(ctx, target, attack.defence.ability)
    return defence_lines(
        _KINDS[attack.defence.id], skill, next_action(ctx, target), figures(ctx), defensive=defensive_steps(ctx, target)
    )
