from dropleaf import Plugin

plugin = Plugin(
    "creation",
    title="Character creation",
    description="A guided builder with a running budget, dice that are rolled once, and the GM's approval.",
    layer="subsystem",
)
