"""Everyday goods, for the shop."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Character, Context, Model, RuleTable, Sense
from dropleaf_plugins.inventory import Ware, equipped
from dropleaf_rules.mystic.root import part
from dropleaf_rules.mystic.wealth.formulas import DOLLAR

plugin = part("goods", "Mystic Earth: goods", "Clothes, tools and other everyday things.", requires=["inventory"])


class Good(Model):
    id: str
    name: str
    group: str = Field(default="Goods", description="Height changes the price of Clothes and Furniture.")
    price: Annotated[int, Field(ge=0, le=100_000_000, description="Dollars.")] = 0
    light_feet: Annotated[int, Field(ge=0, le=1000, description="How far it lights while in hand.")] = 0

    @property
    def ware(self) -> Ware:
        use: Literal["wield", "carry"] = "wield" if self.light_feet else "carry"
        return Ware(self.id, self.name, self.group, use, price=self.price * DOLLAR, stacks=use == "carry")


GOODS = plugin.table(RuleTable("good", Good, Path(__file__).with_name("goods.toml")))


@plugin.hook
def collect_wares(ctx: Context) -> Iterator[Ware]:
    yield from (good.ware for good in GOODS.at(ctx).values())


@plugin.hook
def collect_senses(ctx: Context, character: Character) -> Iterator[Sense]:
    goods = GOODS.at(ctx)
    yield from (
        Sense(light_feet=good.light_feet) for item in equipped(ctx, character) if (good := goods.get(item.ware or ""))
    )
