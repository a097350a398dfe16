"""Shadow spells. The book has only their headings, so they use wizardry's builder."""

from collections.abc import Iterator

from dropleaf import Context, RuleTable
from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.wizardry import schools
from dropleaf_rules.norns.wizardry.schools import TABLES, Mode, Tongue

plugin = lent(
    "shadow_spells",
    "Shadow spells",
    "A stand-in: acid, a sixth element, racial magics and matrix spells, built like wizardry.",
    schools.plugin.id,
    default_on=False,
)

SHADOWS = plugin.table(RuleTable("stand-in shadow spell", Mode, TABLES / "shadows.toml"))
MATRIX = plugin.table(RuleTable("matrix spell", Mode, TABLES / "matrix_spells.toml"))


@plugin.hook
def collect_norns_tongues(ctx: Context) -> Iterator[Tongue]:
    added = {f"matrix_{key}": spell for key, spell in MATRIX.at(ctx).items() if key != "blank"}
    yield Tongue("shadow", "Shadow spells", {**SHADOWS.at(ctx), **added})
