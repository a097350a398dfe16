from dropleaf import Plugin

plugin = Plugin(
    "experience",
    title="Experience",
    description="Awards, the GM's tally of good play, and spending on advances and lessons.",
    layer="subsystem",
)
