"""An example of each hook of experience, which the reference prints and the tests play."""

from collections.abc import Iterator

from dropleaf import DAY, WEEK, Character, Context, Plugin
from dropleaf_plugins.experience import Advance, Lesson, Payout, Scheme, award

plugin = Plugin("experience_hooks", title="Examples", description="One of each hook.", requires=["experience"])


@plugin.hook
def collect_advances() -> Iterator[Advance]:
    yield Advance("swim", "Swimming", cost=10, lesson=Lesson(WEEK, fee=0))


@plugin.hook
def collect_teacher_objections(teacher: Character) -> Iterator[str]:
    if teacher.party:
        yield "An adventurer has no patience for teaching."


@plugin.hook
def decide_lesson(teacher: Character) -> Lesson | None:
    return Lesson(DAY, teacher_gain=5) if teacher.party else None


@plugin.hook
def decide_payout(payout: Payout) -> int | None:
    return max(10, *payout.party) if payout.character.party else None


@plugin.hook
def decide_scheme() -> Scheme:
    return Scheme(unit="glory", categories=("Daring", "Wit"), per_mark=5)


@plugin.hook
def react_advanced(character: Character, advance: str) -> None:
    if advance == "swim":
        character.notes += "\nCan swim."


@plugin.hook
def react_session_ended(ctx: Context, character: Character, used: list[str]) -> None:
    award(ctx, character, 1 + len(used))
