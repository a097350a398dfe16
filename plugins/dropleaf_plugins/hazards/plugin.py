from dropleaf import Plugin

plugin = Plugin(
    "hazards",
    title="Hazards",
    description="Falls, traps, poison and exposure, which strike once or go on as time passes.",
    layer="subsystem",
    requires=["combat"],
)
