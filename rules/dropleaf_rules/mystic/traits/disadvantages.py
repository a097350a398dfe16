"""The disadvantages that act by themselves: in a fight, under stress, or on the clock."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from dropleaf import DAY, MINUTE, Character, Context, Data, Model, Modifier, Query, Recurrence, Seen, report
from dropleaf_plugins import wealth
from dropleaf_plugins.advantages import Trait, copies, in_circumstance, revoke, set_circumstance
from dropleaf_plugins.combat import (
    Action,
    Attack,
    Blow,
    ConditionType,
    HealthChange,
    afflict,
    combatant_of,
    health_of,
    is_dead,
)
from dropleaf_rules.mystic.character import Stat, StatScale, person_of
from dropleaf_rules.mystic.traits.effects import passes
from dropleaf_rules.mystic.traits.held import disadvantages as plugin
from dropleaf_rules.mystic.traits.table import DISADVANTAGES

BINGE, WITHOUT, STRESS, FEAR = "After a binge", "Going without the drug", "Under stress", "Facing the phobia"
_DRUG_A_WEEK = 150_00


@plugin.data(Character)
class Burdens(Data):
    weeks_without: Annotated[int, Field(ge=0, le=6), Seen.OWNERS] = 0
    unfrozen: Annotated[bool, Seen.NOBODY] = False  # For the rest of this fight.


class Whose(Model):
    character: str


@plugin.hook
def collect_trait_lists(ctx: Context) -> Iterator[Mapping[str, Trait]]:
    yield DISADVANTAGES.at(ctx)


# In a fight


def _is_frozen(ctx: Context, character: Character) -> bool:
    if not (copies(ctx, character, "combat_paralysis") and ctx.is_on("combat")):
        return False
    return combatant_of(ctx, character) is not None and not ctx.data(character, Burdens).unfrozen


@plugin.hook
def collect_stat_scales(ctx: Context, character: Character, stat: Stat) -> Iterator[StatScale]:
    if stat == "prowess" and _is_frozen(ctx, character):
        yield StatScale("Combat Paralysis", 0)


@plugin.hook
def collect_action_objections(ctx: Context, action: Action) -> Iterator[str]:
    if _is_frozen(ctx, action.character):
        yield f"{action.character} is frozen, until an Intuition save or a wound ends it."


@plugin.hook
def react_turn_started(ctx: Context, character: Character) -> None:
    if _is_frozen(ctx, character):
        ctx.post(f"{character} is frozen", seen_by=character.audience(ctx))
        ctx.data(character, Burdens).unfrozen = passes(ctx, character, "snap out of it")


@plugin.hook
def react_health_changed(ctx: Context, change: HealthChange) -> None:
    if change.after.current < change.before.current and _is_frozen(ctx, change.character):
        ctx.data(change.character, Burdens).unfrozen = True


@plugin.hook
def react_fight_ended(ctx: Context, fighters: list[Character]) -> None:
    for character in fighters:
        ctx.data(character, Burdens).unfrozen = False


@plugin.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    if "firearm" in attack.weapon.tags and copies(ctx, attack.attacker, "fear_of_firearms"):
        yield f"{attack.attacker} is too afraid of firearms to use one."


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if not isinstance(blow, Attack) or blow.stopped:
        return
    attacker = blow.attacker
    if blow.step == "declare" and in_circumstance(ctx, attacker, FEAR) and copies(ctx, attacker, "phobia"):
        blow.stopped = not passes(ctx, attacker, "face the fear")
    elif blow.step == "soak" and copies(ctx, attacker, "aversion_to_killing") and not blow.temporary:
        mortal = blow.taken > health_of(ctx, blow.target).current
        blow.stopped = mortal and not passes(ctx, attacker, "strike a killing blow")


# Drink and seizures


@plugin.hook
def collect_condition_types() -> Iterator[ConditionType]:
    yield ConditionType("seizure", "In a seizure", "Helpless until it passes.", can_act=False, can_defend=False)


def suffer(ctx: Context, character: Character, trait_id: str) -> None:
    """What follows from failing a trait's save."""
    if trait_id == "epilepsy":
        minutes = ctx.roll("1d10")
        ctx.card.say("Minutes helpless", roll=minutes, tone="bad", seen_by=character.insiders(ctx))
        if ctx.is_on("combat"):
            afflict(ctx, character, "seizure", seconds=int(minutes.total) * MINUTE)
    elif trait_id == "alcoholic":
        set_circumstance(ctx, character, BINGE, False)  # So that the three days start again.
        set_circumstance(ctx, character, BINGE, True)


@plugin.hook
def react_circumstance_changed(ctx: Context, character: Character, circumstance: str) -> None:
    on = in_circumstance(ctx, character, circumstance)
    if circumstance == BINGE:
        ctx.cancel(sober_up, character)
        if on:
            ctx.schedule(sober_up, Whose(character=character.id), at=ctx.now + 3 * DAY, about=[character])
    stressed = circumstance == STRESS and on and ctx.is_on("mystic.checks")
    if stressed and not passes(ctx, character, "stave off a seizure", "hardiness"):
        suffer(ctx, character, "epilepsy")


@plugin.event
def sober_up(ctx: Context, whose: Whose) -> None:
    set_circumstance(ctx, ctx.get(Character, whose.character), BINGE, False)


# Addiction


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    weeks = ctx.data(query.character, Burdens).weeks_without if "skill" in query.tags else 0
    if weeks and copies(ctx, query.character, "drug_addiction"):
        yield Modifier(label="Withdrawal", amount=-10 * min(weeks, 4))


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    if not (character.ready and copies(ctx, character, "drug_addiction")):
        ctx.cancel(feed_habit, character)
    elif not ctx.scheduled(feed_habit, character):
        ctx.repeat(feed_habit, Whose(character=character.id), Recurrence(period="week"), about=[character])


@plugin.hook
def react_trait_changed(ctx: Context, character: Character, trait: str) -> None:
    if trait == "drug_addiction":
        ctx.data(character, Burdens).weeks_without = 0
        react_character_ready(ctx, character)


@plugin.hook
def react_switched(ctx: Context) -> None:
    for character in ctx.all(Character):
        react_character_ready(ctx, character)


@plugin.event
def feed_habit(ctx: Context, whose: Whose) -> None:
    character = ctx.get(Character, whose.character)
    burdens, pays = ctx.data(character, Burdens), character.party and ctx.is_on(wealth.plugin.id)
    if is_dead(ctx, character):
        return
    if not in_circumstance(ctx, character, WITHOUT) and not (pays and wealth.available(ctx, character) < _DRUG_A_WEEK):
        burdens.weeks_without = 0
        wealth.post(ctx, character, -_DRUG_A_WEEK * pays, "Addiction")
    elif burdens.weeks_without >= 5:
        report(ctx, character, "Is free of the addiction", tone="good")
        set_circumstance(ctx, character, WITHOUT, False)
        revoke(ctx, character, "drug_addiction")
    else:
        burdens.weeks_without += 1
        report(ctx, character, f"Week {burdens.weeks_without} without the drug", tone="bad")
        if burdens.weeks_without == 5:
            roll = ctx.roll("1d10+2")
            person_of(ctx, character).extra_htk -= int(roll.total)
            report(ctx, character, "HTK lost for good", tone="bad", roll=roll)
