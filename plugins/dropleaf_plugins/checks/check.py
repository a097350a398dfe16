"""One check: its target number is worked out first, so that it can be shown before it is rolled."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from dropleaf import (
    GM_ONLY,
    Breakdown,
    Button,
    Character,
    Choice,
    Context,
    Figure,
    Modifier,
    Number,
    Option,
    Query,
    Refusal,
    Roll,
    Tone,
    Viewer,
    Widget,
    tally,
)
from dropleaf_plugins.checks.hooks import (
    Grade,
    Method,
    Mode,
    Rating,
    Result,
    Rolled,
    decide_grade,
    decide_method,
    decide_rating,
    decide_second_try,
    react_check,
)

VERDICTS: dict[Grade, str] = {"critical": "Critical", "success": "Success", "failure": "Failure", "fumble": "Fumble"}
_TONES: dict[Grade, Tone] = {"critical": "good", "success": "good", "failure": "muted", "fumble": "bad"}


@dataclass(frozen=True, slots=True)
class Check:
    query: Query
    ability: str
    label: str
    breakdown: Breakdown
    method: Method
    barred: str | None

    def objection(self, viewer: Viewer) -> str | None:
        """Judged on what this seat sees, so that a refusal gives away no secret modifier."""
        least = self.method.least
        if self.barred is None and least is not None and (target := self.breakdown.apparent(viewer)) < least:
            return f"{self.query.character} cannot try that: the target would be {target}, below {least}."
        return self.barred

    def preview(self, ctx: Context, label: str = "Chance") -> list[Widget]:
        percent = self.method.percent(self.breakdown.apparent(ctx.actor))
        return [
            Figure(label=self.label, breakdown=self.breakdown, untick="without"),
            Figure(label=label, text=f"{percent}%"),
        ]

    def roll(
        self, ctx: Context, text: str | None = None, *, mode: Mode = "open", verdicts: dict[Grade, str] = VERDICTS
    ) -> Result:
        """Rolls, and adds a line to the current card."""
        character = self.query.character
        text = text or f"{character}: {self.label}"
        seen_by = character.audience(ctx) if mode == "open" else character.owners(ctx) if mode == "gm" else GM_ONLY
        roll, result = self._throw(ctx, mode)
        if mode != "blind" and (reason := decide_second_try(ctx, self.query, result)):
            ctx.card.say(text, roll=roll, verdict=f"Thrown again: {reason}", tone="muted", seen_by=seen_by)
            roll, result = self._throw(ctx, mode)
        ctx.card.say(
            text,
            roll=roll,
            breakdown=self.breakdown.model_copy(update={"seen_by": character.insiders(ctx)}),
            verdict=verdicts[result.grade],
            tone=_TONES[result.grade],
            seen_by=seen_by,
            otherwise=None if mode == "open" else f"{text}, rolled for the GM",
        )
        react_check(ctx, Rolled(self.query, self.ability, result, mode))
        return result

    def _throw(self, ctx: Context, mode: Mode) -> tuple[Roll, Result]:
        roll = ctx.roll(f"1d{self.method.sides}", by=None if mode == "blind" else self.query.character)
        face, target = int(roll.total), self.breakdown.total
        result = Result(face=face, target=target, grade=self.method.grade(target, face))
        result.grade = decide_grade(ctx, self.query, result) or result.grade
        return roll, result


def prepare(
    ctx: Context,
    character: Character,
    ability: str,
    *,
    target: str = "check",
    tags: Iterable[str] = (),
    about: object = None,
    extra: Iterable[Modifier] = (),
    without: Collection[str] = (),
) -> Check:
    """`target` is what modifiers are collected for: "check", "attack", "defence", "save" and so on."""
    query, rating, method = _frame(ctx, character, ability, target, tags, about)
    breakdown = tally(ctx, query, [*rating.base, *extra], without=without, unit=method.unit)
    return Check(query, ability, rating.label, breakdown, method, rating.barred)


def _frame(
    ctx: Context, character: Character, ability: str, target: str, tags: Iterable[str], about: object
) -> tuple[Query, Rating, Method]:
    if (rating := decide_rating(ctx, character, ability)) is None:
        raise Refusal(f'There is no skill or stat called "{ability[:40]}".', code="invalid")
    query = Query(target, character, rating.tags | {ability, "roll", *tags}, about)
    if (method := decide_method(ctx, query)) is None:
        raise Refusal("This game has no way to judge that roll.")
    return query, rating, method


def is_surely_allowed(
    ctx: Context, character: Character, ability: str, *, target: str, tags: Iterable[str], about: object
) -> bool:
    """True if the check could have no objection whatever its modifiers, which saves adding them up."""
    _, rating, method = _frame(ctx, character, ability, target, tags, about)
    return rating.barred is None and method.least is None


def adjustment(amount: int, label: str = "Adjustment") -> list[Modifier]:
    return [Modifier(label=label, amount=amount, fixed=True, source="The table")] if amount else []


def modifier_field(*, gm_only: bool = False) -> Number:
    return Number(
        name="modifier", label="Modifier", min=-1000, max=1000, advanced=gm_only, seen_by=GM_ONLY if gm_only else None
    )


def mode_field() -> Choice:
    labels = {"open": "Everyone", "gm": "The roller and the GM", "blind": "Only the GM (blind)"}
    return Choice(
        name="mode", label="Seen by", options=[Option(value=mode, label=text) for mode, text in labels.items()]
    )


def figure(ctx: Context, character: Character, ability: str) -> Figure:
    """For a sheet: the target number with its breakdown, and a button to roll it."""
    check = prepare(ctx, character, ability)
    button = Button(
        label="Roll",
        title=f"Roll {check.label}",
        command="check.roll",
        args={"character": character.id, "ability": ability},
        fields=[modifier_field(), mode_field()],
        preview=True,
    )
    return Figure(label=check.label, breakdown=check.breakdown, roll=button)
