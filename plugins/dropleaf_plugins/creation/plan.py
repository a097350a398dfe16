"""A build as the rules see it: its steps joined, its budgets summed, and all that stands in its way."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from dropleaf import ANY_GM, Choice, Context, Number, Refusal, Text, Toggle, read_form
from dropleaf_plugins.creation.build import Build
from dropleaf_plugins.creation.hooks import (
    Basket,
    Budget,
    Problem,
    Step,
    Throw,
    collect_budgets,
    collect_problems,
    collect_steps,
)

Entry = Number | Text | Toggle | Choice
P = TypeVar("P", Throw, Basket)


class Plan:
    """Make a new one after each change to the build."""

    def __init__(self, ctx: Context, build: Build) -> None:
        self.build = build
        self._ctx = ctx

    @cached_property
    def steps(self) -> list[Step]:
        joined: dict[str, Step] = {}
        for step in collect_steps(self._ctx, self.build):
            first = joined.get(step.id)
            joined[step.id] = replace(first, parts=[*first.parts, *step.parts]) if first else step
        return sorted((step for step in joined.values() if step.parts), key=lambda step: step.order)

    @cached_property
    def budgets(self) -> dict[str, Budget]:
        joined: dict[str, Budget] = {}
        for budget in collect_budgets(self._ctx, self.build):
            first = joined.get(budget.id)
            joined[budget.id] = replace(first, lines=[*first.lines, *budget.lines]) if first else budget
        return joined

    @cached_property
    def broken_rules(self) -> list[Problem]:
        return collect_problems(self._ctx, self.build)

    @cached_property
    def problems(self) -> list[Problem]:
        unfinished = [Problem(text, "unfinished") for step in self.steps for text in self._unfinished(step)]
        overspent = [Problem(overspending(budget)) for budget in self.budgets.values() if budget.left < 0]
        unspent = [
            Problem(f"{budget.label}: {_amount(budget, budget.left)} unspent, which finishing gives up.", "warning")
            for budget in self.budgets.values()
            if budget.lost and budget.left > 0
        ]
        return [*overspent, *self.broken_rules, *unfinished, *unspent]

    @property
    def obstacles(self) -> list[str]:
        return [problem.text for problem in self.problems if problem.level != "warning"]

    def find(self, kind: type[P], key: str) -> P:
        for step in self.steps:
            for part in step.parts:
                if isinstance(part, kind) and part.key == key:
                    return part
        raise _no_such_part(key)

    def entry(self, key: str) -> Entry:
        for step in self.steps:
            for part in step.parts:
                if isinstance(part, Entry) and part.name == key:
                    return part
        raise _no_such_part(key)

    def locked_by(self, key: str) -> Throw | None:
        throws = (part for step in self.steps for part in step.parts if isinstance(part, Throw))
        return next((throw for throw in throws if key in throw.locks and throw.key in self.build.rolled), None)

    def due(self, step_id: str) -> list[Throw]:
        """The throws of a step that must be made, and can be now."""
        throws = (part for step in self.steps if step.id == step_id for part in step.parts if isinstance(part, Throw))
        return [each for each in throws if not (each.optional or each.closed or each.key in self.build.rolled)]

    def _unfinished(self, step: Step) -> Iterator[str]:
        build = self.build
        waiting = [p for p in step.parts if isinstance(p, Throw) and not p.optional and p.key not in build.rolled]
        if waiting:
            yield f"{step.title}: still to roll: {', '.join(throw.label for throw in waiting)}."
        for part in step.parts:
            if isinstance(part, Basket):
                yield from (f"{step.title}: {text}" for text in _misfits(part, build.basket(part.key)))
            elif isinstance(part, Entry) and (value := build.choices.get(part.name, part.value)) is not None:
                try:
                    read_form([part], {part.name: value}, ANY_GM)
                except Refusal as refusal:
                    yield f"{step.title}: {refusal.message}"


def overspending(budget: Budget) -> str:
    return f"{budget.label}: overspent by {_amount(budget, -budget.left)}."


def _amount(budget: Budget, amount: int) -> str:
    return f"{amount / (budget.per or 1):.15g}{budget.unit}"


def _misfits(basket: Basket, held: dict[str, int]) -> Iterator[str]:
    offers = {offer.id: offer for offer in basket.offers} if held else {}
    for key, count in held.items():
        if (offer := offers.get(key)) is None:
            yield f"{key.replace('_', ' ')} is no longer on offer. Remove it."
        elif offer.closed:
            yield f"{offer.label}: {offer.closed}"
        elif not offer.least <= count <= offer.most:
            yield f"{offer.label} must be from {offer.least} to {offer.most}."


def _no_such_part(key: str) -> Refusal:
    return Refusal(f'The builder has nothing called "{key[:40]}" just now.', code="invalid")
