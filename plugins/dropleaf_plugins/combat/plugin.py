from pydantic import Field

from dropleaf import Model, Plugin


class Manners(Model):
    gm_confirms: bool = Field(
        default=False,
        title="The GM confirms each player's attack or spell",
        description="Before the dice, you check its modifiers or its line of sight, and may turn it down.",
    )


plugin = Plugin(
    "combat",
    title="Combat",
    description="Turn order, attacks and defences, wounds and conditions.",
    layer="subsystem",
    requires=["checks"],
    settings=Manners,
)
