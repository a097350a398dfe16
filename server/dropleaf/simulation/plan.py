"""What to simulate, and what a worker says back."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf.engine.model import Id, Json, Model

Side = Annotated[list[Id], Field(min_length=1, max_length=50)]


class SimulationOrder(Model):
    side: Side
    against: Side
    rule: Annotated[str, Field(max_length=100)] = ""  # A plugin, a house rule or "table_edits". Blank: no comparison.
    fights: Annotated[int, Field(ge=1, le=100_000)] = 1000
    seed: Annotated[int, Field(ge=0, le=10**15)] = 1


class Job(Model):
    """A worker plays the fights `first`, `first + step` and so on."""

    order: SimulationOrder
    seq: int
    entities: dict[str, Json]
    plugin_dir: Path | None
    first: int = 0
    step: int = 1


class Fought(Model):
    won: bool | None
    rounds: int
    deaths: int
    kills: int


class Reply(Model):
    """One fight, as each variant of the rules played it, or why there are no more."""

    variants: dict[str, Fought] = {}
    tactics: str = ""
    problem: str | None = None
