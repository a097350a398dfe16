"""The three kinds of hook. Declaring one gives a typed function that calls every active implementation."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from types import NoneType
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, get_args, get_origin, get_type_hints

if TYPE_CHECKING:
    from dropleaf.engine.context import Context

P = ParamSpec("P")
T = TypeVar("T")


class Hook:
    def __init__(self, spec: Callable[..., object]) -> None:
        self.spec = spec
        self.name = spec.__name__
        self.parameters = tuple(inspect.signature(spec).parameters)
        self.__doc__ = spec.__doc__

    @cached_property
    def _answer_types(self) -> tuple[type, ...]:
        options = get_args(get_type_hints(self.spec)["return"])
        options = tuple(list if get_origin(option) is list else option for option in options)
        plain = tuple(option for option in options if isinstance(option, type) and option is not NoneType)
        return plain or (object,)

    def _checked(self, answer: object) -> object:
        if not isinstance(answer, self._answer_types):
            raise TypeError(f"it gave a {type(answer).__name__}, not a {self._answer_types[0].__name__}")
        return answer

    def _read(self, result: Any) -> Any:
        return result

    def _answers(
        self, ctx: "Context", args: tuple[object, ...], kwargs: dict[str, object], *, specific_first: bool = False
    ) -> Iterator[tuple[str, Any]]:
        # pluggy's own call loop cannot say which plugin answered or failed, so we walk its implementations.
        implementations = ctx.run.rules.implementations(self.name)
        if not implementations:
            return
        values = dict(zip(self.parameters, (ctx, *args), strict=False), **kwargs)

        def invoke(function: Callable[..., object], names: tuple[str, ...]) -> Any:
            return self._read(function(*[values[name] for name in names]))

        for found in reversed(implementations) if specific_first else implementations:
            if (plugin := found.plugin_name) not in ctx.run.skipped:
                yield plugin, ctx.run.watchdog.call(plugin, self.name, invoke, found.function, found.argnames)


class Collect(Hook, Generic[P, T]):
    """Every plugin contributes, the most general first."""

    def __init__(self, spec: Callable[Concatenate["Context", P], Iterable[T]]) -> None:
        super().__init__(spec)

    def __call__(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return [item for _, items in self._answers(ctx, args, kwargs) for item in items]

    def by_plugin(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> list[tuple[str, T]]:
        return [(plugin, item) for plugin, items in self._answers(ctx, args, kwargs) for item in items]

    def _read(self, result: Any) -> Any:
        if isinstance(result, self._answer_types) and self._answer_types != (object,):
            return [result]
        return [self._checked(item) for item in result or ()]


class Decide(Hook, Generic[P, T]):
    """The most specific plugin with an opinion wins; None is no opinion."""

    def __init__(self, spec: Callable[Concatenate["Context", P], T | None]) -> None:
        super().__init__(spec)

    def __call__(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> T | None:
        answers = self._answers(ctx, args, kwargs, specific_first=True)
        return next((answer for _, answer in answers if answer is not None), None)

    def _read(self, result: Any) -> Any:
        return None if result is None else self._checked(result)


class React(Hook, Generic[P]):
    """Something happened; every plugin hears of it, the most general first."""

    def __init__(self, spec: Callable[Concatenate["Context", P], None]) -> None:
        super().__init__(spec)

    def __call__(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> None:
        for _ in self._answers(ctx, args, kwargs):
            pass
