from dropleaf import Plugin

plugin = Plugin(
    "aging",
    title="Aging",
    description="Ages and birthdays, and what the years do to a character.",
    layer="subsystem",
)
