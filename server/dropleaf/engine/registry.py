"""What plugins register, and the immutable set of it that a table plays by."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar

from pluggy import PluginManager

from dropleaf.engine.entity import Data, Entity
from dropleaf.engine.hooks import Hook, Implementation
from dropleaf.engine.model import Json, Model
from dropleaf.engine.state import Change

if TYPE_CHECKING:
    from dropleaf.engine.context import Context

M = TypeVar("M", bound=Model)

Layer = Literal["core", "subsystem", "ruleset", "option", "house"]
Who = Literal["anyone", "gm", "server"]
RULES = "rules"
DELETION = "deletion"  # While a table has this entity, it seats nobody.

# Runs after a command, on its changes, to keep what follows from them in step. It says if it changed any more.
Settle = Callable[["Context", Mapping[str, Change]], bool]


Aspect = Literal[
    "strength",
    "endurance",
    "dexterity",
    "agility",
    "size",
    "intellect",
    "perception",
    "will",
    "spirit",
    "presence",
    "looks",
]


class Need(Model):
    """A stat of a rule's own game, for which a game that borrows the rule must supply a stand-in."""

    game: str
    id: str
    label: str
    average: int
    like: list[Aspect]  # What would do, the closest first.

    @property
    def key(self) -> str:
        return f"{self.game}:{self.id}"


class Manifest(Model):
    id: str
    title: str
    description: str
    version: str
    api: int
    layer: Layer
    requires: list[str]
    conflicts: list[str]
    rulesets: list[str]  # Those it fits; none listed means all.
    default_on: bool
    lent_by: str | None = None  # Its own game, if others may borrow it. It starts off in those.
    needs: list[Need] = []

    def conflicts_with(self, other: "Manifest") -> bool:
        return other.id in self.conflicts or self.id in other.conflicts


@dataclass(slots=True)
class Command:
    name: str
    plugin: str
    label: str
    who: Who
    undoable: bool
    arguments: type[Model]
    handler: Callable[["Context", Any], object]
    preview: Callable[["Context", Any], Any] | None = None


@dataclass(frozen=True, slots=True)
class Continuation(Generic[M]):
    """A function that a stored prompt or a scheduled event calls later, found again by name."""

    name: str
    plugin: str
    payload: type[M]
    function: Callable[..., None]


@dataclass(frozen=True, slots=True)
class Sample:
    """A ready-made character. `build` fills in a blank one."""

    id: str
    plugin: str
    name: str
    description: str
    foe: bool
    build: Callable[["Context", Any], None]


@dataclass(frozen=True, slots=True)
class Rules:
    """One ordered set of active plugins, shared by every table that has that set."""

    manifests: Mapping[str, Manifest]
    manager: PluginManager
    commands: Mapping[str, Command]
    continuations: Mapping[str, Continuation[Any]]
    samples: Mapping[str, Sample]
    settlers: Sequence[Settle]
    _implementations: dict[Hook, Sequence[Implementation]] = field(default_factory=dict)

    def implementations(self, hook: Hook) -> Sequence[Implementation]:
        if hook not in self._implementations:
            caller = getattr(self.manager.hook, hook.name, None)
            self._implementations[hook] = [
                (
                    (each.plugin_name, hook.name),
                    each.function,
                    None if each.argnames == hook.parameters else tuple(map(hook.parameters.index, each.argnames)),
                )
                for each in (caller.get_hookimpls() if caller else ())
            ]
        return self._implementations[hook]


class Installed(Protocol):
    """Every plugin that the host has installed, active or not."""

    @property
    def kinds(self) -> Mapping[str, type[Entity]]: ...

    @property
    def data_owners(self) -> Mapping[tuple[str, type[Data]], str]:
        """The plugin that keeps each model on each kind of entity."""

    def plugin_of(self, model: type[Model]) -> str: ...

    def data_model(self, plugin: str, kind: str) -> type[Data] | None: ...

    def rules_for(self, switches: Json | None) -> Rules: ...

    def why_no_command(self, name: str) -> str: ...
