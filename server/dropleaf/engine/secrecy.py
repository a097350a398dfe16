"""Who may see what, and the one function that removes the rest."""

import re
from collections.abc import Collection, Mapping
from enum import Enum, auto
from functools import lru_cache
from hashlib import blake2b
from operator import is_
from typing import Any, ClassVar, NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

import orjson
from pydantic import ConfigDict

from dropleaf.engine.model import Json, Model

MENTION_START = "\ue000"
MENTION = re.compile("\ue000([0-9a-z]+)\ue001")


def mention(entity_id: str) -> str:
    """Stands in text for an entity's name, until it is known who is reading."""
    return f"\ue000{entity_id}\ue001"


class Audience(Model):
    """A set of seats: everyone, or the GMs and some chosen seats."""

    model_config = ConfigDict(frozen=True)

    everyone: bool = False
    gm: bool = True
    seats: list[str] = []

    @staticmethod
    @lru_cache(maxsize=16_384)
    def of(*seats: str | None, gm: bool = True) -> "Audience":
        return Audience(gm=gm, seats=sorted({seat for seat in seats if seat}))

    @property
    def has_players(self) -> bool:
        return self.everyone or bool(self.seats)

    def __or__(self, other: "Audience") -> "Audience":
        if self.everyone or other.everyone:
            return EVERYONE
        return Audience.of(*self.seats, *other.seats, gm=self.gm or other.gm)

    def __and__(self, other: "Audience") -> "Audience":
        if self.everyone or other.everyone:
            return other if self.everyone else self
        return Audience.of(*(seat for seat in self.seats if seat in other.seats), gm=self.gm and other.gm)


EVERYONE = Audience(everyone=True)
GM_ONLY = Audience()
NOBODY = Audience(gm=False)


class Seen(Enum):
    """Who sees a stored field, as in `Annotated[int, Seen.OWNERS]`. An unmarked field is the GM's."""

    EVERYONE = auto()
    OWNERS = auto()
    GM = auto()
    NOBODY = auto()


class Secret(Model):
    """Anything shown that may be kept from some seats. Unset, it goes to all who see what holds it."""

    seen_by: Audience | None = None


class Viewer(NamedTuple):
    """A seat, reading. With no seat it stands for every GM, or every player, whom nothing singles out."""

    seat: str | None
    gm: bool

    def within(self, audience: Audience) -> bool:
        return audience.everyone or (self.gm and audience.gm) or self.seat in audience.seats


ANY_GM = Viewer(seat=None, gm=True)
ANY_PLAYER = Viewer(seat=None, gm=False)


class Part:
    """JSON that outlasts the view it is in, with what each viewer was shown of it."""

    _in_use: ClassVar["WeakValueDictionary[bytes, Part]"] = WeakValueDictionary()

    def __init__(self, json: Json) -> None:
        self.json = json
        self.mentions = mentions_in(json)
        self.cuts: dict[Viewer, tuple[list[Json | None], Any, Collection[str]]] = {}
        self.joins: WeakKeyDictionary[Part, Part] | None = None  # By the part that it was joined to.

    @classmethod
    def of(cls, json: Json) -> "Part":
        """Equal parts are one, so tables share their panels, and one that is drawn alike again needs no new cuts."""
        key = blake2b(orjson.dumps(json), digest_size=20).digest()
        return cls._in_use.get(key) or cls._in_use.setdefault(key, cls(json))


def mentions_in(value: Any) -> list[str]:
    text = value if type(value) is str else orjson.dumps(value).decode()
    return list(set(MENTION.findall(text))) if MENTION_START in text else []


_LONG_LIST = 12
SCALARS = frozenset({int, float, bool, type(None)})
_NEEDS_A_LOOK = re.compile(f'"seen_by"|"stand_in"|"breakdown"|{MENTION_START}'.encode())
_WITHHELD = ...  # No JSON holds this.


class Redactor:
    """Cuts JSON down to what one viewer may see, noting the seats that would have seen more."""

    def __init__(self, viewer: Viewer, names: Mapping[str, Json]) -> None:
        self.viewer = viewer
        self.singled_out: set[str] = set()
        self._names = names

    def admits(self, audience: Audience) -> bool:
        return audience is EVERYONE or self._admits(audience.__dict__)

    def redact(self, value: Any) -> Any:
        """The value without its secrets, or None if all of it is one."""
        shown = self._walk(value)
        return None if shown is _WITHHELD else shown

    def _admits(self, audience: Json) -> bool:
        if audience["everyone"] or (self.viewer.gm and audience["gm"]):
            return True
        self.singled_out.update(audience["seats"])
        return self.viewer.seat in audience["seats"]

    def _walk(self, value: Any) -> Any:
        """Whatever has nothing to cut is shared, and not copied."""
        if (kind := type(value)) is dict:
            return self._walk_object(value)
        if kind is str:
            return MENTION.sub(self._name, value) if MENTION_START in value else value
        if kind is not list:
            return self._cut(value) if kind is Part else value
        # A long list, such as a choice's options, seldom has anything to cut, and searching is far quicker.
        if len(value) > _LONG_LIST and not _NEEDS_A_LOOK.search(orjson.dumps(value)):
            return value
        shown = list(map(self._walk, value))
        return value if all(map(is_, shown, value)) else [inner for inner in shown if inner is not _WITHHELD]

    def _walk_object(self, value: Json) -> Any:
        if "seen_by" in value or "stand_in" in value:
            if "seen_by" in value and not self._admits(value["seen_by"]):
                return self._walk(value["stand_in"]) if "stand_in" in value else _WITHHELD
            value = value.copy()
            value.pop("seen_by", None)
            value.pop("stand_in", None)
        result = value
        for key, inner in value.items():
            may_vary = MENTION_START in inner if (kind := type(inner)) is str else kind not in SCALARS
            if may_vary and (shown := self._walk(inner)) is not inner:
                result = value.copy() if result is value else result
                if shown is _WITHHELD:
                    del result[key]
                else:
                    result[key] = shown
        if result.get("type") == "breakdown":
            # Summed after the cut, so that what a seat sees adds up without the secret modifiers.
            return {**result, "total": sum(line["amount"] for line in result["modifiers"] if line["applied"])}
        return result

    def _cut(self, part: Part) -> Any:
        """The very same object as last time, unless a name in it has changed, so that it needs no comparing."""
        shown, singled_out = self._cut_for(part, ANY_GM if self.viewer.gm else ANY_PLAYER)
        if self.viewer.seat in singled_out:
            shown, singled_out = self._cut_for(part, self.viewer)
        self.singled_out.update(singled_out)
        return shown

    def _cut_for(self, part: Part, viewer: Viewer) -> tuple[Any, Collection[str]]:
        names = [self._names.get(key) for key in part.mentions]
        if (cut := part.cuts.get(viewer)) is None or cut[0] != names:
            own = Redactor(viewer, self._names)
            cut = part.cuts[viewer] = names, own._walk(part.json), tuple(own.singled_out)
        return cut[1], cut[2]

    def _name(self, match: re.Match[str]) -> str:
        known = self._names.get(match[1])
        if known and self._admits(known["seen_by"]):
            return str(known["name"])
        return "Someone" if match.start() == 0 else "someone"
