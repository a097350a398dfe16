"""An example of each hook of hazards, which the reference prints and the tests play."""

from collections.abc import Iterator

from dropleaf import Plugin
from dropleaf_plugins.hazards import Harm, Hazard

plugin = Plugin("hazards_hooks", title="Examples", description="One of each hook.", requires=["hazards"])


@plugin.hook
def collect_hazards() -> Iterator[Hazard]:
    yield Hazard("nettles", "Nettles", strike=lambda ctx, character, exposure: [Harm("1d4")])
