"""The three kinds of hook. Declaring one gives a typed function that calls every active implementation."""

import inspect
from collections.abc import Callable, Iterable
from functools import cached_property
from types import GeneratorType, NoneType
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, get_args, get_origin, get_type_hints

from dropleaf.engine.watchdog import FAILURES, Place

if TYPE_CHECKING:
    from dropleaf.engine.context import Context

P = ParamSpec("P")
T = TypeVar("T")

# Where it is, the function, and the places among the hook's parameters of those it takes (None for all, in order).
Implementation = tuple[Place, Callable[..., object], tuple[int, ...] | None]

_SERIES = (GeneratorType, list)


class Hook:
    first_answer_wins = False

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

    def _read(self, result: Any) -> Iterable[Any]:
        """The answers in what an implementation returned."""
        return ()

    def _answers(
        self, ctx: "Context", args: tuple[object, ...], kwargs: dict[str, object], among: Iterable[Implementation]
    ) -> list[tuple[str, Any]]:
        # pluggy's own call loop cannot say which plugin answered or failed, so we walk its implementations.
        values = (ctx, *args, *map(kwargs.__getitem__, self.parameters[len(args) + 1 :])) if kwargs else (ctx, *args)
        watchdog, skipped, answers = ctx.run.watchdog, ctx.run.skipped, []
        outer, ran = watchdog.running, ctx.run.trace.ran
        try:
            for place, function, positions in among:
                if place[0] in skipped:
                    continue
                watchdog.running = place
                result = function(*values) if positions is None else function(*[values[at] for at in positions])
                if place not in ran:
                    ran[place] = False
                if result is not None:
                    for answer in self._read(result):
                        answers.append((place[0], answer))
                        ran[place] = True
                    if self.first_answer_wins:
                        break
        except FAILURES as error:
            watchdog.blame(error)
        finally:
            watchdog.running = outer
        return answers


class Collect(Hook, Generic[P, T]):
    """Every plugin contributes, the most general first."""

    def __init__(self, spec: Callable[Concatenate["Context", P], Iterable[T]]) -> None:
        super().__init__(spec)

    def __call__(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return [item for _, item in self._answers(ctx, args, kwargs, ctx.run.rules.implementations(self))]

    def by_plugin(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> list[tuple[str, T]]:
        return self._answers(ctx, args, kwargs, ctx.run.rules.implementations(self))

    def plugins(self, ctx: "Context") -> list[str]:
        return [place[0] for place, _, _ in ctx.run.rules.implementations(self) if place[0] not in ctx.run.skipped]

    def of_plugin(self, plugin: str, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        own = [each for each in ctx.run.rules.implementations(self) if each[0][0] == plugin]
        return [item for _, item in self._answers(ctx, args, kwargs, own)]

    def _read(self, result: Any) -> Iterable[Any]:
        """One item on its own will do for a list of one."""
        if type(result) not in _SERIES and isinstance(result, self._answer_types) and self._answer_types != (object,):
            return [result]
        return map(self._checked, result or ())


class Decide(Hook, Generic[P, T]):
    """The most specific plugin with an opinion wins; None is no opinion."""

    first_answer_wins = True

    def __init__(self, spec: Callable[Concatenate["Context", P], T | None]) -> None:
        super().__init__(spec)

    def __call__(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> T | None:
        answers = self._answers(ctx, args, kwargs, reversed(ctx.run.rules.implementations(self)))
        return answers[0][1] if answers else None

    def _read(self, result: Any) -> Iterable[Any]:
        return [self._checked(result)]


class React(Hook, Generic[P]):
    """Something happened; every plugin hears of it, the most general first."""

    def __init__(self, spec: Callable[Concatenate["Context", P], None]) -> None:
        super().__init__(spec)

    def __call__(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> None:
        run, among = ctx.run, ctx.run.rules.implementations(self)
        # House rules come last. A jump of the clock fires too many hooks to watch them.
        if among and not run.jumping and run.rules.manifests[among[-1][0][0]].layer == "house":
            among = [_watched(ctx, each, (*args, *kwargs.values())) for each in among]
        self._answers(ctx, args, kwargs, among)


def _watched(ctx: "Context", implementation: Implementation, arguments: tuple[object, ...]) -> Implementation:
    place, function, positions = implementation

    def watched(*values: object) -> object:
        return ctx.run.trace.watch(place, ctx.run.draft, arguments, lambda: function(*values))

    return (place, watched, positions) if ctx.run.rules.manifests[place[0]].layer == "house" else implementation
