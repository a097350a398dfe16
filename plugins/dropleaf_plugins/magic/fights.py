"""What magic asks of combat. Each question has an answer while combat is off."""

from dropleaf import Character, Context, Question, span_in_words
from dropleaf_plugins import combat

_MOST_ROUNDS_SHOWN = 50


def has_combat(ctx: Context) -> bool:
    return ctx.is_on(combat.plugin.id)


def fight_is_on(ctx: Context) -> bool:
    return has_combat(ctx) and combat.current_fight(ctx) is not None


def fighter(ctx: Context, character: Character) -> combat.Combatant | None:
    return combat.combatant_of(ctx, character) if has_combat(ctx) else None


def is_helpless(ctx: Context, character: Character) -> bool:
    return has_combat(ctx) and combat.unable_to_act(ctx, character) is not None


def is_aware(ctx: Context, character: Character) -> bool:
    return not has_combat(ctx) or combat.can_defend(ctx, character)


def answers_itself(ctx: Context, question: Question) -> bool:
    character = ctx.find(Character, question.character)
    return not question.gm and has_combat(ctx) and combat.answers_itself(ctx, character)


def time_in_words(ctx: Context, seconds: int) -> str:
    rounds = -(-seconds // combat.round_seconds(ctx))
    return span_in_words(seconds) if rounds > _MOST_ROUNDS_SHOWN else combat.rounds_in_words(rounds)
