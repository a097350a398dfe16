from dropleaf import Plugin

plugin = Plugin(
    "checks",
    title="Checks",
    description="Rolls against a character's skills and stats, from the sheet or when the GM asks.",
    layer="subsystem",
)
