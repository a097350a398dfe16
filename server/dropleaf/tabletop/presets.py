"""Sets of switches that the GM throws in one go."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dropleaf.engine.context import Context
from dropleaf.engine.registry import RULES
from dropleaf.tabletop.core import catalog_of, core


@dataclass(frozen=True, slots=True)
class Preset:
    id: str
    label: str
    switches: Mapping[str, bool]  # Optional rules that it leaves out go back to their defaults.


@core.collects
def collect_presets(ctx: Context) -> Iterable[Preset]:
    """Presets of a game's optional rules, beside "By the book" and "Everything"."""
    return ()


def presets_of(ctx: Context) -> dict[str, Preset]:
    """They cover the game's own optional rules; house rules and borrowed ones stay as they are."""
    ruleset = ctx.peek(RULES, "ruleset")
    options = [
        m for m in catalog_of(ctx).fitting(ruleset) if m.layer == "option" and ruleset in (*m.rulesets, m.lent_by)
    ]
    if not options:
        return {}
    defaults = {manifest.id: manifest.default_on for manifest in options}
    everything: dict[str, bool] = {}
    for manifest in sorted(options, key=lambda manifest: not manifest.default_on):
        on = [other for other in options if everything.get(other.id)]
        everything[manifest.id] = not any(map(manifest.conflicts_with, on))
    found = [*collect_presets(ctx), Preset("book", "By the book", {}), Preset("everything", "Everything", everything)]
    return {
        preset.id: Preset(preset.id, preset.label, {key: preset.switches.get(key, on) for key, on in defaults.items()})
        for preset in found
    }
