"""The round: who goes first, and one move and one action each."""

from collections.abc import Iterator

from dropleaf import Character, Context, Refusal, Token
from dropleaf_plugins.combat import (
    ATTACKS,
    FREE_ACTION,
    OTHER_ACTIONS,
    Action,
    Initiative,
    break_rest,
    counted,
    find_condition,
    roll_off,
)
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.character import checks
from dropleaf_rules.micea.character.creature import score, speed, speed_breakdown
from dropleaf_rules.micea.numbers import feet
from dropleaf_rules.micea.tables import figures

fighting = part("combat", "Rounds by Speed, parries and dodges, knockouts and healing.", "combat", checks.plugin.id)

HELD = "held"
BREAKING_FREE = "break_free"


@fighting.hook
def decide_scene_unit() -> str:
    return "m"


@fighting.hook
def decide_round_seconds(ctx: Context) -> int:
    return figures(ctx).seconds_per_round


@fighting.hook
def decide_distance_unit() -> str:
    return "m"


@fighting.hook
def decide_initiative(ctx: Context, character: Character) -> Initiative:
    return Initiative(base=speed_breakdown(ctx, character).modifiers, tiebreak=[score(ctx, character, "dexterity")])


@fighting.hook
def react_round_started(ctx: Context) -> None:
    roll_off(ctx, "1d20")


@fighting.hook
def collect_action_objections(ctx: Context, action: Action) -> Iterator[str]:
    character = action.character
    if action.kind != BREAKING_FREE and find_condition(ctx, character, HELD):
        yield f"{character} is held by a bola, and must break free first."
    if action.kind != FREE_ACTION and counted(ctx, character, ATTACKS) + counted(ctx, character, OTHER_ACTIONS):
        yield f"{character} has already taken this turn's one action."


@fighting.hook
def react_token_moved(ctx: Context, token: Token) -> None:
    character = None if ctx.actor.gm else ctx.find(Character, token.character)
    if character and find_condition(ctx, character, HELD):
        raise Refusal(f"{character} is held by a bola, and must break free first.")


@fighting.hook
def decide_farthest_move(ctx: Context, character: Character) -> int:
    return feet(speed(ctx, character) * figures(ctx).metres_per_speed)


@fighting.hook
def react_action(ctx: Context, action: Action) -> None:
    break_rest(ctx, action.character)
