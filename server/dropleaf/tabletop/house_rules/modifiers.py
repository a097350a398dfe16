"""A rule of the GM's own: when this is rolled, if that holds, add this."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Amount, Id, Model, Name
from dropleaf.engine.modifiers import Modifier
from dropleaf.engine.secrecy import GM_ONLY, NOBODY, Audience
from dropleaf.tabletop.adjustments import target_label
from dropleaf.tabletop.core import house_rules
from dropleaf.tabletop.house_rules.facts import Fact, facts_of
from dropleaf.tabletop.tally import Query

MOST_RULES = 200
MOST_CONDITIONS = 3

Test = Literal["yes", "no", "at_least", "at_most"]


class Proviso(Model):
    fact: Id
    test: Test = "yes"
    number: Amount = 0

    def holds(self, value: int | None) -> bool:
        if value is None:
            return False
        verdicts = {"yes": value, "no": not value, "at_least": value >= self.number, "at_most": value <= self.number}
        return bool(verdicts[self.test])

    def in_words(self, fact: Fact) -> str:
        subject = fact.label[0].lower() + fact.label[1:]
        if fact.is_number != self.test.startswith("at_"):
            wanted = "at least or at most some number" if fact.is_number else "yes or no"
            raise invalid(f'"{fact.label}" is tested with {wanted}.')
        if fact.is_number:
            return f"if {subject} is {self.test.replace('_', ' ')} {self.number}"
        return f"{'if' if self.test == 'yes' else 'unless'} {subject}"


class Wording(Model):
    """All that the GM decides, as a pack holds it."""

    name: Name
    target: Id
    amount: Amount
    conditions: Annotated[list[Proviso], Field(max_length=MOST_CONDITIONS)] = []
    secret: bool = False
    on: bool = True

    def in_words(self, ctx: Context) -> str:
        """Refuses what the active rules do not offer."""
        if not self.amount:
            raise invalid("A rule must add or take away something.")
        facts = facts_of(ctx)
        for condition in self.conditions:
            if condition.fact not in facts:
                raise invalid(f'The rules that are on offer no condition called "{condition.fact[:40]}".')
        conditions = " and ".join(condition.in_words(facts[condition.fact]) for condition in self.conditions)
        return f"{target_label(ctx, self.target)}: {self.amount:+} {conditions}".strip() + "."


@house_rules.entity
class HouseRule(Entity):
    kind = "house_rule"

    wording: Wording
    sentence: str

    def audience(self, ctx: Context) -> Audience:
        return NOBODY


def keep_rule(ctx: Context, wording: Wording, old: HouseRule | None) -> HouseRule:
    sentence = wording.in_words(ctx)
    if old:
        old.wording, old.sentence = wording, sentence
        return old
    if len(ctx.ids(HouseRule)) >= MOST_RULES:
        raise Refusal(f"A table can have {MOST_RULES} rules of its own at most.", code="limit")
    return ctx.add(HouseRule(wording=wording, sentence=sentence))


@contextmanager
def _by_the_book(ctx: Context) -> Iterator[None]:
    """Conditions read the numbers without these rules, or a rule could depend on itself."""
    memo, ctx.run.memo, ctx.run.judging = ctx.run.memo, None, True
    try:
        yield
    finally:
        ctx.run.memo, ctx.run.judging = memo, False


def _applies(ctx: Context, query: Query, wording: Wording) -> bool:
    if not wording.conditions:
        return True
    with _by_the_book(ctx):
        facts = facts_of(ctx)
        return all(each.fact in facts and each.holds(facts[each.fact].value(ctx, query)) for each in wording.conditions)


@house_rules.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    for rule in () if ctx.run.judging else ctx.all(HouseRule):
        wording = rule.wording
        if wording.on and query.concerns(wording.target) and _applies(ctx, query, wording):
            seen_by = GM_ONLY if wording.secret else None
            yield Modifier(
                label=wording.name, amount=wording.amount, source="House rule", text=rule.sentence, seen_by=seen_by
            )
