from pydantic import Field

from dropleaf import Model, Plugin


class WealthSettings(Model):
    shop_open: bool = Field(default=True, title="Players can use the shop")


plugin = Plugin(
    "wealth",
    title="Wealth and jobs",
    description="Money, a ledger and a shop, with pay days, bills and jobs that run as time passes.",
    layer="subsystem",
    requires=["inventory"],
    settings=WealthSettings,
)
