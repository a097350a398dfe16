from dropleaf import Plugin

plugin = Plugin(
    "inventory",
    title="Inventory",
    description="What characters carry, wield and wear.",
    layer="subsystem",
)
