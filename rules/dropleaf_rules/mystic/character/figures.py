"""Prices and hours that the book leaves out. The GM can edit them."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf import Context, Model, RuleTable
from dropleaf_rules.mystic.root import root


class StandIn(Model):
    id: str
    name: str
    amount: Annotated[int, Field(ge=0, le=1_000_000)] = 0


FIGURES = root.table(RuleTable("figure", StandIn, Path(__file__).with_name("figures.toml")))


def stand_in(ctx: Context, key: str) -> int:
    return FIGURES.at(ctx)[key].amount
