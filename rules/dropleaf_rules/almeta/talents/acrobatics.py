"""A martial artist's talent helps with tumbling."""

from collections.abc import Iterator

from dropleaf_rules.almeta.book import lent
from dropleaf_rules.almeta.talents import held
from dropleaf_rules.almeta.talents.formulas import Gift

plugin = lent(
    "martial_acrobatics",
    "Martial artists tumble",
    "Half of a martial artist's talent counts in acrobatics and dance.",
    held.plugin.id,
)

_SIDE = "martial_acrobatics"


@plugin.hook
def collect_almeta_side_gifts(gift: Gift) -> Iterator[Gift]:
    if gift.talent == "martial_artist":
        yield Gift(talent=_SIDE, liability=gift.liability, ratings={_SIDE: gift.ratings[gift.talent]})
