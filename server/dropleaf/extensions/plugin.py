"""A plugin: a manifest, and decorators that register what it brings."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar, get_args, get_type_hints

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Data, Entity
from dropleaf.engine.errors import invalid
from dropleaf.engine.hooks import Collect, Decide, Hook, React
from dropleaf.engine.model import Json, Model
from dropleaf.engine.registry import Command, Continuation, Layer, Manifest, Need, Sample, Settle, Who
from dropleaf.engine.widgets import Widget
from dropleaf.extensions.tables import RuleTable

API_VERSION = 1

P = ParamSpec("P")
T = TypeVar("T")
M = TypeVar("M", bound=Model)
F = TypeVar("F", bound=Callable[..., Any])
E = TypeVar("E", bound=type[Entity])
D = TypeVar("D", bound=type[Data])
H = TypeVar("H", bound=Hook)


@dataclass(frozen=True, slots=True)
class Calculator:
    name: str
    summary: str
    arguments: type[Model]
    function: Callable[[Any], Model]


class Plugin:
    """Name it `plugin` in a module, or list several as `plugins`. Plugins are trusted code that the host installs."""

    def __init__(
        self,
        id: str,
        *,
        title: str,
        description: str,
        version: str = "1.0",
        api: int = API_VERSION,
        layer: Layer = "house",
        requires: Iterable[str] = (),
        conflicts: Iterable[str] = (),
        rulesets: Iterable[str] = (),
        default_on: bool = False,
        settings: type[Model] | None = None,
        lent_by: str | None = None,
        needs: Iterable[Need] = (),
    ) -> None:
        for name, given in (("requires", requires), ("conflicts", conflicts), ("rulesets", rulesets)):
            if isinstance(given, str):
                raise TypeError(f'{name} takes a list: write {name}=["{given}"]')
        if settings is not None:
            _check_defaults(settings, Model, "settings")
        self.id = id
        self.manifest = Manifest(
            id=id,
            title=title,
            description=description,
            version=version,
            api=api,
            layer=layer,
            requires=list(requires),
            conflicts=list(conflicts),
            rulesets=list(rulesets),
            default_on=default_on,
            lent_by=lent_by,
            needs=list(needs),
        )
        self.settings = settings
        self.specs: dict[str, Hook] = {}
        self.hooks: dict[str, Callable[..., object]] = {}
        self.unregistered: list[str] = []  # Functions of its module that may be hooks with no decorator.
        self.commands: dict[str, Command] = {}
        self.continuations: dict[str, Continuation[Any]] = {}
        self.kinds: dict[str, type[Entity]] = {}
        self.data_models: dict[str, type[Data]] = {}
        self.samples: dict[str, Sample] = {}
        self.calculators: dict[str, Calculator] = {}
        self.settle: Settle | None = None  # The tabletop's own; not part of the plugin API.
        self.tables: dict[str, RuleTable[Any]] = {}
        self.table_changes: dict[str, dict[str, Json]] = {}

    def hook(self, function: F) -> F:
        """Implements the hook that the function is named after. It may leave out parameters it does not need."""
        _put(self.hooks, function.__name__, function)
        return function

    def collects(self, spec: Callable[Concatenate[Context, P], Iterable[T]]) -> Collect[P, T]:
        """Declares a hook to which every plugin contributes."""
        return self.declare(Collect(spec))

    def decides(self, spec: Callable[Concatenate[Context, P], T | None]) -> Decide[P, T]:
        """Declares a hook on which the most specific answer wins."""
        return self.declare(Decide(spec))

    def reacts(self, spec: Callable[Concatenate[Context, P], None]) -> React[P]:
        """Declares a hook that tells every plugin that something happened."""
        return self.declare(React(spec))

    def declare(self, hook: H) -> H:
        """The tabletop's own, for a hook that the engine calls."""
        _put(self.specs, hook.name, hook)
        return hook

    def command(self, name: str, label: str, *, who: Who = "gm", undoable: bool = True) -> Callable[[F], F]:
        """Registers `function(ctx, arguments)`. Returning an entity sends its id as the result.

        Annotate `arguments` with a `Model`. With `who="anyone"`, check rights with `ctx.owned`.
        """
        if who not in get_args(Who):
            raise ValueError(f'who is "gm" or "anyone", not {who!r}')

        def register(function: F) -> F:
            _put(self.commands, name, Command(name, self.id, label, who, undoable, _model_of(function, 1), function))
            return function

        return register

    def preview(self, name: str) -> Callable[[Callable[[Context, M], Iterable[Widget | None]]], None]:
        """Gives one of this plugin's commands a preview. Whatever it changes is thrown away."""

        def register(function: Callable[[Context, M], Iterable[Widget | None]]) -> None:
            if name not in self.commands:
                raise ValueError(f"this plugin has no command {name} yet; put the preview below its command")
            self.commands[name].preview = function

        return register

    def look(self, name: str, label: str, *, who: Who = "gm") -> Callable[[F], F]:
        """Registers `function(ctx, arguments)` as a preview with no command, for a `look_only` button."""

        def refuse(ctx: Context, arguments: Model) -> None:
            raise invalid(f"{name} changes nothing, so it can only be previewed.")

        def register(function: F) -> F:
            command = Command(name, self.id, label, who, False, _model_of(function, 1), refuse, function)
            _put(self.commands, name, command)
            return function

        return register

    def answer(self, function: Callable[[Context, M, Json], None]) -> Continuation[M]:
        """Registers `function(ctx, payload, values)` for `ctx.ask`. Stored prompts find it by name, so keep that."""
        return self._continuation(function, "ctx", "payload", "values")

    def event(self, function: Callable[[Context, M], None]) -> Continuation[M]:
        """Registers `function(ctx, payload)` for `ctx.schedule`. Stored events find it by name, so keep that."""
        return self._continuation(function, "ctx", "payload")

    def entity(self, kind: E) -> E:
        """Registers a kind of record, for `ctx.add`."""
        _put(self.kinds, kind.kind, kind)
        return kind

    def data(self, on: type[Entity]) -> Callable[[D], D]:
        """Registers what this plugin keeps on one kind of entity."""
        if not (isinstance(on, type) and issubclass(on, Entity)):
            raise TypeError("say what the data is kept on, as in @plugin.data(Character)")

        def register(model: D) -> D:
            _check_defaults(model, Data, "data")
            _put(self.data_models, on.kind, model)
            return model

        return register

    def table(self, table: RuleTable[M]) -> RuleTable[M]:
        """Lets the GM edit a table and add to it. Edits are kept under its file's name, so keep that."""
        table.id = f"{self.id}.{table.path.stem}"
        _put(self.tables, table.id, table)
        return table

    def change_table(self, table: str, rows: Mapping[str, Json]) -> None:
        """Changes fields of another plugin's rows, by id, and adds a row for a new id. The GM's edits come on top."""
        _put(self.table_changes, table, dict(rows))

    def sample(self, id: str, name: str, description: str, *, foe: bool = False) -> Callable[[F], F]:
        """Registers `function(ctx, character)`, which fills in a ready-made character. The first is the default."""

        def register(function: F) -> F:
            _put(self.samples, id, Sample(id, self.id, name, description, foe, function))
            return function

        return register

    def calculator(self, name: str) -> Callable[[F], F]:
        """Registers `function(arguments)` for `dropleaf calc`. Its docstring's first line is its summary."""

        def register(function: F) -> F:
            summary = (inspect.getdoc(function) or "").partition("\n")[0]
            _put(self.calculators, name, Calculator(name, summary, _model_of(function, 0), function))
            return function

        return register

    def _continuation(self, function: Callable[..., None], *parameters: str) -> Continuation[Any]:
        try:
            inspect.signature(function).bind(*parameters)
        except TypeError:
            raise TypeError(f"{function.__name__} must take {', '.join(parameters)}") from None
        continuation = Continuation(f"{self.id}:{function.__name__}", self.id, _model_of(function, 1), function)
        _put(self.continuations, continuation.name, continuation)
        return continuation


def _put(registry: dict[str, Any], name: str, value: object) -> None:
    if name in registry:
        raise ValueError(f"{name} is registered twice in one plugin")
    registry[name] = value


def _check_defaults(model: object, base: type[Model], noun: str) -> None:
    if not (isinstance(model, type) and issubclass(model, base)):
        raise TypeError(f"its {noun} must be a class that derives from dropleaf.{base.__name__}")
    if bare := [name for name, field in model.model_fields.items() if field.is_required()]:
        raise TypeError(f"{model.__name__}.{bare[0]} needs a default, for those that have no such {noun} yet")


def _model_of(function: Callable[..., object], position: int) -> type[Model]:
    if inspect.iscoroutinefunction(function):
        raise TypeError(f"{function.__name__} is async, and must be a plain function; take out `async`")
    names = list(inspect.signature(function).parameters)
    model = get_type_hints(function).get(names[position]) if len(names) > position else None
    if not (isinstance(model, type) and issubclass(model, Model)):
        raise TypeError(f"parameter {position + 1} of {function.__name__} must be annotated with a dropleaf.Model")
    return model
