"""Who goes first: the highest Action, with a roll only to break a tie."""

from collections import Counter

from dropleaf import GM_ONLY, Character, Context
from dropleaf_plugins.combat import Combatant, Initiative, is_dead
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.combat.state import fighting
from dropleaf_rules.percentile.numbers import line


@fighting.hook
def decide_initiative(ctx: Context, character: Character) -> Initiative:
    action = rating(ctx, character, "action")
    return Initiative(base=[line("Action", action, "Initiative")], tiebreak=[action])


@fighting.hook
def react_round_started(ctx: Context) -> None:
    living = [each for each in ctx.all(Combatant) if not is_dead(ctx, ctx.get(Character, each.character))]
    while tied := _tied(living):
        for combatant in tied:
            roll = ctx.roll("1d100")
            combatant.tiebreak.append(-int(roll.total))
            # A player who saw a roll-off would know of a fighter as fast as theirs, even a hidden one.
            ctx.card.say(
                f"{ctx.get(Character, combatant.character)}: roll-off, lowest first", roll=roll, seen_by=GM_ONLY
            )


def _tied(fighters: list[Combatant]) -> list[Combatant]:
    sharing = Counter(each.rank for each in fighters)
    return [each for each in fighters if sharing[each.rank] > 1]
