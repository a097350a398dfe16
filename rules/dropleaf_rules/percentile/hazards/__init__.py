"""Falls, fire, water, weather, hunger, traps, poison and structures."""

from collections.abc import Iterator

from dropleaf import Context
from dropleaf_plugins.hazards import Hazard
from dropleaf_rules.percentile.hazards import elements, hunger, poisons, structures, traps
from dropleaf_rules.percentile.hazards.part import perils


@perils.hook
def collect_hazards(ctx: Context) -> Iterator[Hazard]:
    yield from (*elements.HAZARDS, *hunger.hazards(ctx), traps.hazard(ctx), poisons.hazard(ctx), structures.COLLAPSE)


plugins = [perils, poisons.doses, structures.plugin]
