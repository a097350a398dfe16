"""The round: who goes first, and one move and one action each."""

from collections.abc import Iterator

from dropleaf import Character, Context
from dropleaf_plugins.combat import ATTACKS, OTHER_ACTIONS, Action, Initiative, counted
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.character import checks
from dropleaf_rules.almeta.character.formulas import bonus
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.numbers import feet, line
from dropleaf_rules.almeta.tables import figures

plugin = part("combat", "Attacks, dodging, body and life points, and rest.", "combat", checks.plugin.id)


@plugin.hook
def decide_round_seconds(ctx: Context) -> int:
    return figures(ctx).seconds_per_round


@plugin.hook
def decide_distance_unit() -> str:
    return "m"


@plugin.hook
def decide_scene_unit() -> str:
    return "m"


@plugin.hook
def decide_initiative(ctx: Context, character: Character) -> Initiative:
    profile, roll = Profile.of(ctx, character), ctx.roll("1d10")
    agility = profile.lines("Agility bonus", lambda facts: bonus(facts.score("agility")))
    return Initiative([line("1d10", int(roll.total)), *agility], roll, tiebreak=[profile.score("agility")])


@plugin.hook
def collect_action_objections(ctx: Context, action: Action) -> Iterator[str]:
    if counted(ctx, action.character, ATTACKS) + counted(ctx, action.character, OTHER_ACTIONS):
        yield f"{action.character} has already taken this turn's one action."


@plugin.hook
def decide_farthest_move(ctx: Context, character: Character) -> int:
    return feet(max(0, Profile.of(ctx, character).known.value("move")))
