"""An example of each hook of aging, which the reference prints and the tests play."""

from dropleaf import Character, Context, Modifier, Plugin, report
from dropleaf_plugins.aging import AgeChange, Bracket

plugin = Plugin("aging_hooks", title="Examples", description="One of each hook.", requires=["aging"])

BRACKETS = [Bracket(60, "Initiative −1", [Modifier(label="Age 60", amount=-1, target="initiative")])]


@plugin.hook
def collect_brackets() -> list[Bracket]:
    return BRACKETS


@plugin.hook
def decide_ageless(character: Character) -> bool | None:
    return True if character.party else None


@plugin.hook
def react_aged(ctx: Context, change: AgeChange) -> None:
    if change.before < 18 <= change.after:
        report(ctx, change.character, "Comes of age", tone="good")
