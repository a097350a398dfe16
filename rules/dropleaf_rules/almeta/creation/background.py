"""The builder's steps for age, station and build, and for sharing out the Initial Increase Factor."""

from collections.abc import Iterator

from dropleaf import Context, Note, Number
from dropleaf_plugins.creation import Build, Step, Throw
from dropleaf_rules.almeta.character.formulas import AREAS, LEAST_SHARE, MOST_SHARE
from dropleaf_rules.almeta.creation.draft import Draft, areas
from dropleaf_rules.almeta.creation.potential import Part
from dropleaf_rules.almeta.tables import STATIONS

NOT_YET = "Roll your background first."


def background_step(ctx: Context, build: Build, draft: Draft) -> Step:
    return Step("background", "Background", 30, list(_parts(ctx, build, draft)))


def _parts(ctx: Context, build: Build, draft: Draft) -> Iterator[Part]:
    person, profile = draft.person, draft.profile(ctx)
    station, oldest = STATIONS[person.station], build.total("age") == 100
    years = f"{person.starting_age} years"
    yield Throw("age", "Age", "1d100", "30 years and 1D10 more" if oldest else years)
    if oldest:
        yield Throw("more_years", "Years past 30", "1d10", years)
    yield Throw("station", "Station", "1d100", f"Station {station.station}: {station.name.lower()}")
    unmeasured = None if {"strength", "stamina"} <= person.natives.keys() else "Roll your Natives first."
    yield Throw("build", "Build", "3d6", f"{profile.height} cm, {profile.mass} kg", closed=unmeasured)
    waits = any(build.total(key) is None for key in ("age", "station", *(["more_years"] if oldest else [])))
    closed = "Roll age and station first." if waits else None
    yield Throw("factor", "Initial Increase Factor", "2d10", f"{draft.factor} to share", closed=closed)
    if draft.factor is None:
        return
    yield Note(text=f"Give each area {LEAST_SHARE} to {MOST_SHARE} of the factor.", tone="muted")
    gives = {
        "characteristic": f"{person.initial('characteristic')} CP, to raise characteristics.",
        "experience": f"{person.cep:,} CEP, for CEL {profile.cel}.",
        "expertise": f"{person.initial('expertise'):,} expertise, for skills.",
        "wealth": f"{person.initial('wealth') * station.coins:,} {station.coin}. The shop opens once you finish.",
    }
    for area in areas(person):
        yield Number(
            name=f"share:{area}",
            label=AREAS[area],
            hint=gives[area],
            value=LEAST_SHARE,
            min=LEAST_SHARE,
            max=MOST_SHARE,
        )
