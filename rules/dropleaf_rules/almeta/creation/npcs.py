"""Random characters. Each follows the calling of a ready-made one, with its own race, rolls and shares."""

from collections.abc import Iterator

from dropleaf import Choice, Context, FormField, Option
from dropleaf_plugins.creation import Build, pick
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.character.formulas import LEAST_HALVES, LEAST_SHARE, MOST_HALVES, MOST_SHARE, budget_halves
from dropleaf_rules.almeta.creation import draft as drafting
from dropleaf_rules.almeta.creation.draft import APPRENTICE, BANK, SKILLS_BASKET, areas, drafted, modifiable
from dropleaf_rules.almeta.samples import READY_MADE, ReadyMade, outfit
from dropleaf_rules.almeta.tables import RACES

plugin = part("npcs", "Random characters with a calling and its gear.", drafting.plugin.id)

_CALLING = "calling"
_ANY = Option(value="", label="Any")
_SCHOOLING = 5  # The share of expertise that a calling takes before the rest is dealt out.


def _callings() -> dict[str, str]:
    return {row.id: row.calling for row in READY_MADE.rows.values() if row.calling}


@plugin.hook
def collect_npc_fields(ctx: Context) -> Iterator[FormField]:
    races = [Option(value=race.id, label=race.name) for race in RACES.at(ctx).values() if race.humanoid]
    callings = [Option(value=key, label=name) for key, name in _callings().items()]
    yield Choice(name="race", label="Race", options=[_ANY, *races])
    yield Choice(name=_CALLING, label="Calling", options=[_ANY, *callings])


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    build.choices[_CALLING] = build.text(_CALLING) or pick(ctx, list(_callings()))
    model = READY_MADE[build.text(_CALLING)]
    if step == "natives":
        playable = [race.id for race in RACES.at(ctx).values() if race.playable] or list(RACES.at(ctx))
        build.choices["race"] = build.text("race") or pick(ctx, playable)
    elif step in _STEPS:
        _STEPS[step](ctx, build, model)


def _deal(ctx: Context, amounts: dict[str, int], points: int, most: dict[str, int], favored: list[str]) -> None:
    """One point at a time. Those that the calling favors are far likelier to get it."""
    for _ in range(points):
        if room := [key for key in (*amounts, *favored * 5) if key in amounts and amounts[key] < most[key]]:
            amounts[pick(ctx, room)] += 1


def _multipliers(ctx: Context, build: Build, model: ReadyMade) -> None:
    halves = dict.fromkeys(modifiable(ctx), LEAST_HALVES)
    spare = budget_halves(build.total("budget") or 0) - sum(halves.values())
    _deal(ctx, halves, spare, dict.fromkeys(halves, MOST_HALVES), list(model.raised))
    build.choices.update({f"halves:{key}": str(amount) for key, amount in halves.items()})


def _shares(ctx: Context, build: Build, model: ReadyMade) -> None:
    draft = drafted(ctx, build)
    shares = dict.fromkeys(areas(draft.person), LEAST_SHARE)
    shares["expertise"] += _SCHOOLING
    _deal(ctx, shares, (draft.factor or 0) - sum(shares.values()), dict.fromkeys(shares, MOST_SHARE), [])
    build.choices.update({f"share:{area}": share for area, share in shares.items()})


def _currents(ctx: Context, build: Build, model: ReadyMade) -> None:
    draft = drafted(ctx, build)
    raised = dict.fromkeys(modifiable(ctx), 0)
    room = {key: draft.person.maximum(key) - draft.person.native(key) for key in raised}
    _deal(ctx, raised, draft.cp, room, list(model.raised))
    build.choices.update({f"raise:{key}": steps for key, steps in raised.items()})


def _skills(ctx: Context, build: Build, model: ReadyMade) -> None:
    """The calling's skills, the most important first, each as near its usual EL as the expertise allows."""
    draft = drafted(ctx, build)
    profile, left = draft.profile(ctx), draft.expertise
    if model.apprenticed and ctx.is_on("magic") and left >= profile.rules.cost_of_apprenticeship:
        build.choices[APPRENTICE], left = True, left - profile.rules.cost_of_apprenticeship
    for key, usual in model.skills.items():
        known = profile.training(key)
        aims = range(max(known.first, min(known.limit, usual + int(ctx.roll("1d3-2").total))), known.first - 1, -1)
        if (el := next((el for el in aims if known.cost(el) <= left), None)) is not None:
            build.put(SKILLS_BASKET, key, int(known.free is None))
            build.choices[f"el:{key}"], left = el, left - known.cost(el)
            build.choices.setdefault(BANK, key)


_STEPS = {"multipliers": _multipliers, "background": _shares, "currents": _currents, "skills": _skills}


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    if model := READY_MADE.rows.get(build.text(_CALLING)):
        outfit(ctx, build.character, model.gear)
