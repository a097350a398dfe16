"""A changed table. `dropleaf plugin list --ids mystic` lists the tables, with their fields and rows."""

from dropleaf import Plugin

plugin = Plugin(
    "fine_blades",
    title="Fine blades",
    description="A rapier does 2 more damage, and the shop sells a smallsword.",
    requires=["mystic.arms"],
)

plugin.change_table(
    "mystic.arms.weapons",
    {
        "rapier": {"add": 10},
        "fine_smallsword": {"name": "Smallsword", "family": "light_swords", "add": 6, "guard": 10, "price": 400},
    },
)
