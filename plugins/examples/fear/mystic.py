"""Fear's hooks are implemented by name, like any others, so this imports nothing of the subsystem."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Plugin
from dropleaf_plugins.combat import afflict

plugin = Plugin(
    "fear.mystic",
    title="Fear in Mystic Earth",
    description="Intuition stands up to a fright. Each level is −10 to attack, and panic stuns for a round.",
    rulesets=["mystic"],
    requires=["fear", "combat"],
)


@plugin.hook
def decide_nerve() -> str:
    return "intuition"


@plugin.hook
def collect_fear_penalties(level: int) -> Iterator[Modifier]:
    yield Modifier(label="Afraid", amount=-10 * level, target="attack", fixed=True)


@plugin.hook
def react_panicked(ctx: Context, character: Character) -> None:
    afflict(ctx, character, "stunned", rounds=1, label="Frozen with fear")
