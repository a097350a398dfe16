"""Dream weaving. The book has only its headings, so it uses wizardry's builder."""

from collections.abc import Iterator

from dropleaf import Context, RuleTable
from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.wizardry import schools
from dropleaf_rules.norns.wizardry.schools import TABLES, Mode, Tongue

plugin = lent(
    "dream_weaving",
    "Dream weaving",
    "A stand-in: illusions, shape changes and transmutations, built like wizardry and ruled on by the GM.",
    schools.plugin.id,
    default_on=False,
)

DREAMS = plugin.table(RuleTable("stand-in dream", Mode, TABLES / "dreams.toml"))


@plugin.hook
def collect_norns_tongues(ctx: Context) -> Iterator[Tongue]:
    yield Tongue("dream", "Dream weaving", DREAMS.at(ctx))
