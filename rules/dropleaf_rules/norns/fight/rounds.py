"""The stand-in fight: DEX order, one attack and one defence a round, hit points and rest."""

from collections.abc import Iterator

from dropleaf import ANY_PLAYER, DAY, Character, Context, Entity, Model, report_total
from dropleaf_plugins.combat import (
    ATTACKS,
    OTHER_ACTIONS,
    Action,
    Attack,
    Blow,
    Defence,
    Health,
    HealthChange,
    Initiative,
    Weapon,
    Wounds,
    counted,
    heal,
    health_of,
    is_dead,
    settle,
)
from dropleaf_plugins.magic import Effect, existing
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.character.tables import stand_in
from dropleaf_rules.norns.fight.formulas import stops
from dropleaf_rules.norns.needs import CON, DEX, SIZ
from dropleaf_rules.norns.numbers import hit_points
from dropleaf_rules.norns.scores import score, target_of

plugin = part("combat", "A stand-in fight: DEX order, with one attack and one defence a round.", "combat")

_UNARMED = Weapon(id="unarmed", name="Unarmed", ability="melee", kind="unarmed", dice="1d3", tags=["melee"], hint="1d3")


@plugin.hook
def decide_round_seconds(ctx: Context) -> int:
    return stand_in(ctx, "round_seconds")


@plugin.hook
def decide_distance_unit() -> str:
    return "m"


@plugin.hook
def decide_scene_unit() -> str:
    return "m"


@plugin.hook
def decide_initiative(ctx: Context, character: Character) -> Initiative:
    return Initiative(base=score(ctx, character, DEX).modifiers)


@plugin.collects
def collect_norns_arms(ctx: Context, character: Character) -> Iterator[Weapon]:
    """What it holds. These are listed before its bare hands."""
    return iter(())


@plugin.hook
def collect_weapons(ctx: Context, character: Character) -> list[Weapon]:
    return [*collect_norns_arms(ctx, character), _UNARMED]


@plugin.hook
def collect_action_objections(ctx: Context, action: Action) -> Iterator[str]:
    if counted(ctx, action.character, ATTACKS) or counted(ctx, action.character, OTHER_ACTIONS):
        yield f"{action.character} has already acted this round."


def _is_critical(attack: Attack) -> bool:
    return attack.roll is not None and attack.roll.grade == "critical"


@plugin.hook
def collect_defences(ctx: Context, attack: Attack) -> Iterator[Defence]:
    if not counted(ctx, attack.target, "defences"):
        hint = "Only a critical stops a critical." if _is_critical(attack) else "Once a round."
        yield Defence(id="defend", label="Defend", ability="defend", hint=hint, partial=_is_critical(attack))


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "defend" and isinstance(blow, Attack) and blow.roll and blow.defence_roll and _is_critical(blow):
        blow.stopped = blow.stopped or stops(blow.roll.grade, blow.defence_roll.grade)
        if blow.defence_roll.passed:
            text = "The critical is stopped" if blow.stopped else "That is not enough to stop a critical"
            ctx.card.say(text, tone="muted", seen_by=blow.target.audience(ctx))


@plugin.hook
def decide_health(ctx: Context, character: Character) -> Health:
    con, size = score(ctx, character, CON), score(ctx, character, SIZ)
    most = hit_points(con.total, size.total)
    left = most - ctx.data(character, Wounds).damage
    unexplained = most - hit_points(con.apparent(ANY_PLAYER), size.apparent(ANY_PLAYER))
    shown, shown_most = left - unexplained, most - unexplained
    word = None if shown >= shown_most else "Wounded" if 2 * shown > shown_most else "Badly wounded"
    dead = con.total <= 0 or left <= -con.total
    return Health("Hit points", left, most, word, conscious=left > 0, dead=dead, unexplained=unexplained)


@plugin.hook
def react_deleted(ctx: Context, entity: Entity) -> None:
    """The end of a spell on CON or SIZ can take the last hit points with it."""
    if isinstance(entity, Effect) and entity.working.subject in (target_of(CON), target_of(SIZ)):
        for character in existing(ctx, [entity.character]):
            settle(ctx, character, health_of(ctx, character))


class Patient(Model):
    character: str


@plugin.hook
def react_health_changed(ctx: Context, change: HealthChange) -> None:
    character = change.character
    if ctx.data(character, Wounds).damage <= 0 or is_dead(ctx, character):
        ctx.cancel(rest_a_day, character)
    elif not ctx.scheduled(rest_a_day, character):
        ctx.schedule(rest_a_day, Patient(character=character.id), at=ctx.now + DAY, about=[character])


@plugin.event
def rest_a_day(ctx: Context, patient: Patient) -> None:
    character = ctx.get(Character, patient.character)
    report_total(ctx, character, "Hit points healed", heal(ctx, character, int(ctx.roll("1d3").total)))
