from dropleaf import Plugin

plugin = Plugin(
    "magic",
    title="Magic",
    description="Spells with their cost, time and chance shown first, and effects that run out on the clock.",
    layer="subsystem",
    requires=["checks"],
)
