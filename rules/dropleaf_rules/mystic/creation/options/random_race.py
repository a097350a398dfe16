"""Race is rolled instead of chosen."""

from collections.abc import Iterator

from dropleaf import Context, Roll
from dropleaf_plugins.creation import Build, Step, Throw
from dropleaf_rules.mystic.character.races import RACES, race_rolled
from dropleaf_rules.mystic.creation.plugin import creation_option

plugin = creation_option("random_race", "Random race", "Players roll their race, and pay for it.", default_on=False)


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    def throw(ctx: Context) -> list[Roll]:
        roll = ctx.roll("1d100", by=build.character)
        build.choices["race"] = race_rolled(RACES.at(ctx), int(roll.total)).id
        return [roll]

    if not build.npc:
        result = race_rolled(RACES.at(ctx), total).name if (total := build.total("race")) else None
        hint = "At this table the dice choose, and replace any race that you pick."
        yield Step("origin", "Origin", 10, [Throw("race", "Random race", throw, result, hint, locks=["race"])])
