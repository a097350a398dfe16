"""The d100 check, and the struggle between two characteristics."""

from collections.abc import Collection, Iterable

from dropleaf import GM_ONLY, Character, Context, Modifier, Need, Query, tally
from dropleaf_plugins.checks import Check, Grade, Method, Result
from dropleaf_rules.norns.needs import POW
from dropleaf_rules.norns.numbers import line, up
from dropleaf_rules.norns.scores import score

TAG = "norns"  # A roll with this tag is judged this book's way, in any game.
POWER_STRUGGLE = "norns_power_struggle"  # Modifiers for this are points of POW that count only in a struggle.
SURE_FAILURE = 96
_EVEN, _PER_POINT, _ORDINARY = 50, 5, 10


def grade(chance: int, face: int) -> Grade:
    if face >= SURE_FAILURE or face > chance:
        return "fumble" if face == 100 else "failure"
    return "critical" if face <= up(chance, 20) else "success"


def passes(chance: int, face: int) -> bool:
    return grade(chance, face) in ("critical", "success")


def margin(result: Result) -> int:
    return result.target - result.face if result.passed else 0


def struggle_chance(active: int, passive: int) -> int:
    return _EVEN + _PER_POINT * (active - passive)


D100 = Method(sides=100, grade=grade, unit="%")


def _strength(ctx: Context, character: Character, needs: Iterable[Need]) -> list[Modifier]:
    lines: list[Modifier] = []
    for need in needs:
        lines += score(ctx, character, need).modifiers
        lines += tally(ctx, Query(POWER_STRUGGLE, character)).modifiers if need is POW else []
    return [each for each in lines if each.applied]


def struggle(
    ctx: Context,
    character: Character,
    against: Character | int,
    *needs: Need,
    resisting: Need | None = None,
    extra: Iterable[Modifier] = (),
    without: Collection[str] = (),
) -> Check:
    """The sum of `needs`, by default POW, against a figure or another's `resisting`, by default the first of them.

    How far a foe is from ordinary is a secret line, so that the chance does not give its sheet away.
    """
    needs = needs or (POW,)
    resisting, label = resisting or needs[0], " + ".join(need.label for need in needs)
    lines = [line("An even struggle", struggle_chance(0, 0))]
    for each in _strength(ctx, character, needs):
        update = {"label": f"{each.label} {each.amount} × 5", "amount": each.amount * _PER_POINT, "fixed": True}
        lines.append(each.model_copy(update={**update, "id": None}))
    if isinstance(against, int):
        lines.append(line(f"Against {against} × 5", -against * _PER_POINT))
    else:
        theirs = _strength(ctx, against, [resisting])
        known = sum(each.amount for each in theirs if each.seen_by is None) if against.party else _ORDINARY
        whose = resisting.label if against.party else f"an ordinary {resisting.label} of"
        lines.append(line(f"Against {whose} {known} × 5", -known * _PER_POINT))
        if rest := sum(each.amount for each in theirs) - known:
            lines.append(line(f"Their true {resisting.label}", -rest * _PER_POINT))
            lines[-1].seen_by = GM_ONLY
    query = Query("struggle", character, frozenset({TAG, "roll"}))
    breakdown = tally(ctx, query, [*lines, *extra], without=without, unit=D100.unit)
    return Check(query, "norns_struggle", f"{label} struggle", breakdown, D100, None)
