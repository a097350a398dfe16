"""Critical hits: hard to stop, and rolled on a table of their own."""

from collections.abc import Iterator

from dropleaf import Choice, Context, Option, Query, Question
from dropleaf_plugins.checks import Grade, Method, Result
from dropleaf_plugins.combat import Attack, Blow, Multiplier, Save, Saved, afflict, disable, is_dead, kill
from dropleaf_plugins.inventory import Item
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.formulas.harming import Critical, critical, part_lost
from dropleaf_rules.mystic.combat.formulas.hitting import is_critical
from dropleaf_rules.mystic.combat.gear import held
from dropleaf_rules.mystic.combat.plugin import combat_option
from dropleaf_rules.mystic.combat.wounds import drop_weapon, lose_eye, lose_part, roll_rounds

plugin = combat_option("criticals", "Critical hits", "An attack roll of 1 to 5 multiplies the damage, and may maim.")

_ROLL, _SNATCH = "critical", "snatch"
_KNOCKOUT = Save(id="critical_knockout", label="Stay conscious", ability="hardiness", tags=["knockout"])
_DEATH = Save(id="critical_death", label="Survive", ability="hardiness")


def _grade_save(chance: int, roll: int) -> Grade:
    return "success" if is_critical(roll) else "failure"


_AGAINST_A_CRITICAL = Method(100, _grade_save, "%", note="Against a critical, only 1 to 5 saves.")


def _critical_hit(blow: object) -> Attack | None:
    return blow if isinstance(blow, Attack) and blow.roll and blow.roll.grade == "critical" else None


def _row(blow: Blow) -> Critical | None:
    return critical(roll) if isinstance(roll := blow.notes.get(_ROLL), int) else None


@plugin.hook
def decide_grade(query: Query, result: Result) -> Grade | None:
    attack = query.about
    counts = query.target == "attack" and isinstance(attack, Attack) and not attack.notes.get("no_critical")
    return "critical" if counts and is_critical(result.face) else None


@plugin.hook
def decide_method(query: Query) -> Method | None:
    return _AGAINST_A_CRITICAL if query.target == "defence" and _critical_hit(query.about) else None


def _snatchable(ctx: Context, attack: Attack) -> Item | None:
    snatches = row_of(ctx, attack.weapon).snatches
    return next((item for item, row in held(ctx, attack.target) if row.is_one_of(snatches)), None)


@plugin.hook
def collect_questions(ctx: Context, blow: Blow) -> Iterator[Question]:
    if blow.step == "locate" and (attack := _critical_hit(blow)) and _snatchable(ctx, attack):
        options = [Option(value="table", label="Roll the critical"), Option(value="disarm", label="Disarm instead")]
        yield Question(
            id=_SNATCH,
            title=f"{attack.attacker}: a critical hit",
            text=f"You may disarm {attack.target} instead, for normal damage.",
            fields=[Choice(name="choice", label="Critical", options=options)],
            character=attack.attacker.id,
        )


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "locate" and not blow.stopped and (attack := _critical_hit(blow)):
        if attack.answers.get(_SNATCH, {}).get("choice") == "disarm" and (item := _snatchable(ctx, attack)):
            disable(ctx, item, "Knocked away", rounds=int(ctx.roll("1d10").total))
        else:
            roll = ctx.roll("1d100", by=attack.attacker)
            attack.notes[_ROLL] = int(roll.total)
            verdict = critical(int(roll.total)).label
            ctx.card.say("Critical", roll=roll, verdict=verdict, tone="good", seen_by=attack.target.audience(ctx))
    elif blow.step == "wound" and (row := _row(blow)) and not is_dead(ctx, blow.target):
        if row.stunned_rounds:
            afflict(ctx, blow.target, "stunned", rounds=row.stunned_rounds)
        if row.maims:
            _maim(ctx, blow)


def _maim(ctx: Context, blow: Blow) -> None:
    if part_lost(int(ctx.roll("1d100").total)) == "eye":
        lose_eye(ctx, blow.target)
        return
    limb = blow.location.id if blow.location else ""
    if limb not in ("arm", "leg"):
        limb = "arm" if ctx.roll("1d2").total == 1 else "leg"
    lose_part(ctx, blow.target, f"lost_{limb}")
    afflict(ctx, blow.target, "bleeding")
    if limb == "arm":
        drop_weapon(ctx, blow.target)


@plugin.hook
def collect_multipliers(blow: Blow) -> Iterator[Multiplier]:
    if row := _row(blow):
        yield Multiplier("Critical", row.multiplier)


@plugin.hook
def collect_saves(blow: Blow) -> Iterator[Save]:
    if (row := _row(blow)) and (row.kills or row.knockout_dice):
        yield _DEATH if row.kills else _KNOCKOUT


@plugin.hook
def react_save(ctx: Context, saved: Saved) -> None:
    if saved.result.passed or (row := _row(saved.blow)) is None:
        return
    if saved.save.id == _DEATH.id:
        kill(ctx, saved.blow.target)
    elif saved.save.id == _KNOCKOUT.id:
        roll_rounds(ctx, saved.blow.target, "unconscious", row.knockout_dice)
