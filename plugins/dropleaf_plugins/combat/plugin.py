from dropleaf import Plugin

plugin = Plugin(
    "combat",
    title="Combat",
    description="Turn order, attacks and defences, wounds and conditions.",
    layer="subsystem",
    requires=["checks"],
)
