"""A new character's age and birthday, and who never ages."""

from collections.abc import Iterator

from dropleaf import Character, Context, Figure, Number, Roll
from dropleaf_plugins.advantages import copies
from dropleaf_plugins.aging import age_of, set_age
from dropleaf_plugins.creation import Build, Step, Throw, pick
from dropleaf_rules.mystic.drafts import Draft
from dropleaf_rules.mystic.races.plugin import race_of
from dropleaf_rules.mystic.root import part

plugin = part("ages", "Mystic Earth: ages", "Starting age and birthdays.", requires=["aging"])

_LEAP_YEAR = 4


def starting_age(education: int) -> int:
    return 14 + education // 5


@plugin.hook
def decide_ageless(ctx: Context, character: Character) -> bool:
    return not race_of(ctx, character).lifespan or bool(copies(ctx, character, "ageless"))


def _birthday(ctx: Context, build: Build) -> tuple[int, int]:
    month = min(build.number("birth_month", 1), len(ctx.calendar.month_names()))
    return month, min(build.number("birth_day", 1), ctx.calendar.days_in(_LEAP_YEAR, month))


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    months = ctx.calendar.month_names()

    def throw(ctx: Context) -> list[Roll]:
        month, day = (ctx.roll(dice, by=build.character) for dice in (f"1d{len(months)}", "1d30"))
        build.choices.update(birth_month=int(month.total), birth_day=int(day.total))
        return [month, day]

    month, day = _birthday(ctx, build)
    birthday = f"{day} {months[month - 1]}"
    age = Figure(label="Age", text=str(starting_age(Draft(ctx, build).bought["education"])))
    yield Step(
        "life",
        "Life",
        120,
        [
            Number(name="birth_month", label="Month of birth", value=1, min=1, max=len(months)),
            Number(
                name="birth_day", label="Day of birth", value=1, min=1, max=1000, hint=f"Your birthday is {birthday}."
            ),
            Throw(
                "birthday", "Random birthday", throw, birthday, "Only if you would rather not choose.", optional=True
            ),
        ],
    )
    yield Step("stats", "Stats", 40, [age])


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    if step == "body":
        months = range(1, len(ctx.calendar.month_names()) + 1)
        build.choices.update(birth_month=pick(ctx, months), birth_day=pick(ctx, range(1, 31)))


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    draft = Draft(ctx, build)
    years = starting_age(draft.bought["education"])
    set_age(ctx, build.character, years, _birthday(ctx, build))
    if "ageless" in draft.traits and draft.race.brackets:
        age_of(ctx, build.character).years_spared = max(0, years - draft.race.brackets[0] + 1)
