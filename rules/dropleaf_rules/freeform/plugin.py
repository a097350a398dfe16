from dropleaf import Plugin

plugin = Plugin(
    "freeform",
    title="Any other game",
    description="Map, dice, chat and a turn order, with character sheets that you design.",
    layer="ruleset",
    rulesets=["freeform"],
)
