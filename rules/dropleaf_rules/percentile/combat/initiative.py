"""Who goes first: the highest Action, with a roll only to break a tie."""

from dropleaf import Character, Context
from dropleaf_plugins.combat import Initiative, roll_off
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.combat.state import fighting
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.numbers import line


@fighting.hook
def decide_initiative(ctx: Context, character: Character) -> Initiative:
    action = rating(ctx, character, "action")
    return Initiative(base=[line("Action", action, "Initiative")], tiebreak=[action])


@fighting.hook
def react_round_started(ctx: Context) -> None:
    roll_off(ctx, "1d100", lowest_first=True)


@fighting.hook
def decide_round_seconds(ctx: Context) -> int:
    return figures(ctx).seconds_per_round
