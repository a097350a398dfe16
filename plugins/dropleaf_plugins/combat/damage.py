"""The second half of an attack, and all of any other blow: where it lands, how hard, and what that does."""

import math
from collections.abc import Callable, Iterable, Iterator

from dropleaf import GM_ONLY, Breakdown, Context, Json, Modifier, Query, Question, tally, total
from dropleaf_plugins.checks import Check, adjustment, decide_rating, modifier_field, prepare
from dropleaf_plugins.combat.blows import Blow, Save
from dropleaf_plugins.combat.encounter import answers_itself
from dropleaf_plugins.combat.health import hurt, is_dead
from dropleaf_plugins.combat.hooks import (
    Damage,
    Multiplier,
    Saved,
    collect_multipliers,
    collect_saves,
    decide_damage,
    decide_location,
    react_save,
)

SAVES = "saves"


def locate(ctx: Context, blow: Blow) -> None:
    if blow.location is None and (struck := decide_location(ctx, blow)):
        blow.location = struck.location
        ctx.card.say("Location", roll=struck.roll, verdict=struck.location.label, seen_by=blow.target.audience(ctx))


def damage_of(ctx: Context, blow: Blow) -> Damage:
    if blow.rolled is not None:
        return Damage(None, [Modifier(label=blow.weapon.name, amount=blow.rolled, fixed=True)])
    return decide_damage(ctx, blow) or Damage(blow.weapon.dice)


def roll_damage(ctx: Context, blow: Blow) -> None:
    damage = damage_of(ctx, blow)
    roll = ctx.roll(damage.dice, by=blow.attacker) if damage.dice else None
    lines = [Modifier(label=roll.expr, amount=math.floor(roll.total), fixed=True)] if roll else []
    blow.damage_faces = roll.faces if roll else []
    blow.temporary = blow.temporary or damage.temporary
    if blow.attacker:
        query = Query("damage", blow.attacker, frozenset(blow.weapon.tags), blow)
        breakdown = tally(ctx, query, [*lines, *damage.base])
    else:
        breakdown = Breakdown(modifiers=[*lines, *damage.base])
    _finish(breakdown, (each for each in collect_multipliers(ctx, blow) if not each.after_armour))
    blow.damage = breakdown.total
    blow.unexplained = total(line for line in breakdown.modifiers if line.seen_by is not None)
    label = "Temporary damage" if blow.temporary else "Damage"
    if blow.rolled == blow.damage:
        return
    source = blow.attacker or blow.target
    ctx.card.say(label, roll=roll, breakdown=breakdown, seen_by=source.insiders(ctx))
    # The others learn the size of the blow, without any secret modifier.
    shown = blow.damage - blow.unexplained
    plainly = {"text": f"{label}: {shown}", "roll": None, "breakdown": None, "seen_by": blow.target.audience(ctx)}
    ctx.card.lines[-1].stand_in = ctx.card.lines[-1].model_copy(update=plainly)


def soak(ctx: Context, blow: Blow) -> None:
    breakdown = Breakdown(modifiers=[Modifier(label="Damage", amount=blow.damage - blow.unexplained, fixed=True)])
    if blow.unexplained:
        breakdown.modifiers.append(Modifier(label="Secret modifiers", amount=blow.unexplained, seen_by=GM_ONLY))
    if not blow.ignores_armour:
        armour = tally(ctx, Query("soak", blow.target, about=blow))
        breakdown.modifiers += [line.model_copy(update={"amount": -line.amount}) for line in armour.modifiers]
    _finish(breakdown, (each for each in collect_multipliers(ctx, blow) if each.after_armour))
    blow.taken = breakdown.total
    if any(line.seen_by is None for line in breakdown.modifiers[1:]):
        ctx.card.say("Gets through", breakdown=breakdown, seen_by=blow.target.insiders(ctx))


def wound(ctx: Context, blow: Blow) -> None:
    blow.full_health = hurt(ctx, blow.target, blow.taken, temporary=blow.temporary).max
    blow.saves += collect_saves(ctx, blow)


def ask_saves(ctx: Context, blow: Blow) -> Iterator[Question]:
    if blow.saves and not is_dead(ctx, blow.target) and not answers_itself(ctx, blow.target):
        yield Question(
            id=SAVES,
            title=f"{blow.target}: the wound calls for a roll",
            text="; ".join(f"{save.label} ({_ability_label(ctx, blow, save)})" for save in blow.saves) + ".",
            fields=[modifier_field(gm_only=True)],
            submit="Roll",
            character=blow.target.id,
            standing="Roll for wounds without asking",
        )


def _ability_label(ctx: Context, blow: Blow, save: Save) -> str:
    return rating.label if (rating := decide_rating(ctx, blow.target, save.ability)) else save.ability


def roll_saves(ctx: Context, blow: Blow) -> None:
    answer: Json = blow.answers.get(SAVES, {})
    for save in blow.saves:
        if not is_dead(ctx, blow.target):
            check = _check(ctx, blow, save, answer.get("modifier", 0))
            react_save(ctx, Saved(blow, save, check.roll(ctx, f"{blow.target}: {save.label.lower()}")))


def _check(ctx: Context, blow: Blow, save: Save, modifier: int) -> Check:
    extra = adjustment(modifier, "The GM's adjustment")
    return prepare(ctx, blow.target, save.ability, target="save", tags=[save.id, *save.tags], about=blow, extra=extra)


def _finish(breakdown: Breakdown, multipliers: Iterable[Multiplier]) -> None:
    """Floors the sum at 0, then multiplies. Each shows as the amount it adds, so that the lines still add up."""
    _adjust(breakdown, "Never below 0", lambda amount: max(0, amount))
    for each in sorted(multipliers, key=lambda each: each.over):
        sign = f"×{each.times}" if each.over == 1 else f"×{each.times}/{each.over}"
        _adjust(breakdown, f"{each.label} {sign}", each.applied_to)


def _adjust(breakdown: Breakdown, label: str, change: Callable[[int], int]) -> None:
    """What secret lines add to the change is a secret line too."""
    known = total(line for line in breakdown.modifiers if line.seen_by is None)
    true_total = change(breakdown.total)
    breakdown.add(label, change(known) - known)
    if rest := true_total - breakdown.total:
        breakdown.modifiers.append(Modifier(label=label, amount=rest, fixed=True, seen_by=GM_ONLY))
