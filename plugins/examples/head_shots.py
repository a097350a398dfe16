"""A modifier: one line of a sum takes the place of the book's."""

from collections.abc import Iterator

from dropleaf import Modifier, Plugin, Query
from dropleaf_plugins.combat import Attack

plugin = Plugin(
    "head_shots",
    title="Head shots",
    description="Aiming at the head is −40 instead of −50.",
    requires=["mystic.aimed_blows"],
)


@plugin.hook
def collect_modifiers(query: Query) -> Iterator[Modifier]:
    if query.target == "attack" and isinstance(query.about, Attack) and query.about.options.get("aim") == "head":
        # The book's line has the same id, so this replaces it. `fixed` keeps the player from unticking it.
        yield Modifier(id="aim", label="Aimed at the head", amount=-40, fixed=True)
