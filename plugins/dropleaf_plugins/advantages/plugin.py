from dropleaf import Plugin

plugin = Plugin(
    "advantages",
    title="Advantages",
    description="Advantages, disadvantages and other traits, whose effects show as lines in every sum they touch.",
    layer="subsystem",
)
