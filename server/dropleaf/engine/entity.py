"""The typed faces of what a table stores: entities, and the data that plugins keep on them."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import PlainSerializer, WrapSerializer

from dropleaf.engine.model import Json, Model
from dropleaf.engine.patches import without_nulls
from dropleaf.engine.secrecy import GM_ONLY, SCALARS, Audience, Part, Seen, mention

if TYPE_CHECKING:
    from dropleaf.engine.context import Context

DATA_PREFIX = "@"
VERSION_KEY = "_v"
_FLAT = SCALARS | {str}


class Link(Enum):
    """Marks a field that holds an entity's id, or a list of them, and says what deleting that entity does."""

    PART_OF = auto()  # This entity is deleted with it.
    POINTS_AT = auto()  # The field is cleared.


class Stored(Model):
    """A model that outlives releases. To change its shape, add a migration from the version before."""

    migrations: ClassVar[tuple[Callable[[Json], Json], ...]] = ()

    @classmethod
    def version(cls) -> int:
        return len(cls.migrations) + 1


class Entity(Stored):
    """One record of a table. Only the GM sees it unless `audience` says more."""

    kind: ClassVar[str]
    undoable: ClassVar[bool] = True
    portable: ClassVar[bool] = False  # It goes with its character into a copy or a file, if it `travels`.

    id: Annotated[str, Seen.EVERYONE] = ""

    def audience(self, ctx: "Context") -> Audience:
        """Who may know that this exists."""
        return GM_ONLY

    def owners(self, ctx: "Context") -> Audience:
        """Who may act with it, and see its `Seen.OWNERS` fields."""
        return GM_ONLY

    def travels(self, ctx: "Context") -> bool:
        """Whether this one of a portable kind goes into the actor's copy or file."""
        return ctx.sees(self)

    def derive(self, ctx: "Context") -> Model | None:
        """Worked-out fields to send with it. They are worked out again when anything they read changes."""
        return None

    def parts(self, ctx: "Context") -> dict[str, dict[str, Part]]:
        """The tabletop's own: worked-out fields that are maps, whose values are kept from one view to the next."""
        return {}


class Named(Entity):
    """In an f-string this gives its name to those who may see it, and "someone" to the rest."""

    name: Annotated[str, Seen.EVERYONE]

    def __str__(self) -> str:
        return mention(self.id)


class Data(Stored):
    """What one plugin keeps on one kind of entity. Every field needs a default."""


def is_flat(fields: Json) -> bool:
    return _FLAT.issuperset(map(type, fields.values()))


def stored_form(model: Stored) -> Json:
    """As JSON without nulls. Most tokens, walls and lights are flat, and need no serializer."""
    if is_flat(fields := model.__dict__) and _has_plain_fields(type(model)):
        return {name: value for name, value in fields.items() if value is not None}
    return without_nulls(model.to_json())


@cache
def _has_plain_fields(model: type[Stored]) -> bool:
    """Whether its attributes are just what the serializer would give. A cached property is kept among them."""
    hooks, fields = model.__pydantic_decorators__, model.model_fields.values()
    if hooks.field_serializers or hooks.model_serializers or hooks.computed_fields:
        return False
    marks = [mark for field in fields for mark in field.metadata]
    members = [member for base in model.__mro__ for member in vars(base).values()]
    is_special = any(isinstance(each, PlainSerializer | WrapSerializer | cached_property) for each in marks + members)
    return not (is_special or any(field.exclude for field in fields))


@cache
def visibility(model: type[Stored]) -> Mapping[Seen, tuple[str, ...]]:
    groups: dict[Seen, tuple[str, ...]] = {}
    for name, field in model.model_fields.items():
        seen = next((mark for mark in field.metadata if isinstance(mark, Seen)), Seen.GM)
        groups[seen] = (*groups.get(seen, ()), name)
    return groups


@cache
def links(kind: type[Entity]) -> Mapping[str, Link]:
    return {
        name: mark for name, field in kind.model_fields.items() for mark in field.metadata if isinstance(mark, Link)
    }


def linked_ids(kind: type[Entity], fields: Json) -> set[str]:
    found: set[str] = set()
    for name in links(kind):
        if value := fields.get(name):
            found.update([value] if isinstance(value, str) else value)
    return found
