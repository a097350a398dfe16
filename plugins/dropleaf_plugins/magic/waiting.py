"""While a casting takes time: its last turn, giving up, and being interrupted."""

from dropleaf import Character, Context, Id, Model, Refusal
from dropleaf_plugins import combat
from dropleaf_plugins.checks import Result
from dropleaf_plugins.magic.castings import Casting, casting_of
from dropleaf_plugins.magic.fights import fight_is_on, has_combat, is_helpless
from dropleaf_plugins.magic.pipeline import carry_on, finish_waiting, on_card, pass_over
from dropleaf_plugins.magic.plugin import plugin


def interrupt(ctx: Context, character: Character, why: str) -> None:
    """A caster loses the spell, and a helper drops out of it. `why` follows the character's name."""
    if (casting := casting_of(ctx, character)) is None:
        return
    caster, leads = casting.caster(ctx), casting.character == character.id
    text = f"{character} {why}, and {'stops casting' if leads else 'drops out of'} {casting.spell.name}"
    if ctx.has_card and ctx.card_id != casting.card:
        ctx.card.say(text, tone="warning", seen_by=character.audience(ctx) & caster.audience(ctx))
    with on_card(ctx, casting.card, caster):
        ctx.card.say(text, tone="warning", seen_by=character.audience(ctx))
        if not leads:
            casting.helpers.remove(character.id)
            return
        ctx.delete(casting)
        if casting.quote.perilous and not (has_combat(ctx) and combat.is_dead(ctx, caster)):
            casting.step, casting.result = "pay", Result(face=0, target=0, grade="fumble")
        else:
            casting.step, casting.stopped = "aftermath", True
        carry_on(ctx, casting)


@plugin.hook
def react_turn_started(ctx: Context, character: Character) -> None:
    casting = casting_of(ctx, character)
    if casting is None or casting.character != character.id or casting.ends is None:
        return
    if casting.ends - ctx.now <= combat.round_seconds(ctx):
        if combatant := combat.combatant_of(ctx, character):
            combatant.count(combat.OTHER_ACTIONS)
        finish_waiting(ctx, casting)


@plugin.hook
def react_action(ctx: Context, action: combat.Action) -> None:
    interrupt(ctx, action.character, "turns to something else")


@plugin.hook
def react_health_changed(ctx: Context, change: combat.HealthChange) -> None:
    if change.after.current < change.before.current:
        interrupt(ctx, change.character, "is wounded")


@plugin.hook
def react_condition_started(ctx: Context, condition: combat.Condition) -> None:
    character = ctx.get(Character, condition.character)
    if casting_of(ctx, character) and is_helpless(ctx, character):
        interrupt(ctx, character, f"is {condition.label.lower()}")
    if condition.type == "dead":
        pass_over(ctx, character)


class Busy(Model):
    character: Id


def _in_hand(ctx: Context, args: Busy) -> tuple[Character, Casting]:
    character = ctx.owned(Character, args.character)
    if (casting := casting_of(ctx, character)) is None:
        raise Refusal(f"{character} is not casting.")
    return character, casting


@plugin.command("magic.abandon", "Give up a casting", who="anyone")
def abandon(ctx: Context, args: Busy) -> None:
    character, casting = _in_hand(ctx, args)
    if casting.quote.perilous and casting.character == character.id:
        raise Refusal(f"{casting.spell.name} cannot be given up now.")
    ctx.describe(f"{character} gives up {casting.spell.name}")
    interrupt(ctx, character, "gives up")


@plugin.command("magic.distract", "Break a casting")
def distract(ctx: Context, args: Busy) -> None:
    character, casting = _in_hand(ctx, args)
    ctx.describe(f"Break {character}'s {casting.spell.name}")
    interrupt(ctx, character, "is distracted")


@plugin.command("magic.wait", "Let a casting's time pass")
def wait(ctx: Context, args: Busy) -> None:
    character, casting = _in_hand(ctx, args)
    if fight_is_on(ctx):
        raise Refusal("In a fight, time passes round by round.")
    ctx.post(f"Time passes while {character} casts", seen_by=character.audience(ctx))
    ctx.pass_time(max(0, (casting.ends or 0) - ctx.now))
