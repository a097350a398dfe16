"""What a house rule can ask about a fight."""

from collections.abc import Callable, Iterator
from functools import partial

from dropleaf import Character, Context, Fact, Query
from dropleaf_plugins.combat.blows import Attack, Blow
from dropleaf_plugins.combat.conditions import condition_types, find_condition
from dropleaf_plugins.combat.encounter import combatant_of, current_fight
from dropleaf_plugins.combat.health import health_of
from dropleaf_plugins.combat.plugin import plugin

Reading = Callable[[Context, Character], int | None]


def _of_roller(read: Reading, ctx: Context, query: Query) -> int | None:
    return read(ctx, query.character)


def _of_opponent(read: Reading, ctx: Context, query: Query) -> int | None:
    if not isinstance(blow := query.about, Blow):
        return None
    other = blow.attacker if blow.target is query.character else blow.target
    return read(ctx, other) if other else None


def _health(ctx: Context, character: Character) -> int | None:
    health = health_of(ctx, character)
    return 100 * health.shown // full if (full := health.max - health.unexplained) > 0 else None


def _has(type_id: str, ctx: Context, character: Character) -> bool:
    return find_condition(ctx, character, type_id) is not None


def _round(ctx: Context, query: Query) -> int | None:
    return fight.round if (fight := current_fight(ctx)) else None


def _feet(ctx: Context, query: Query) -> int | None:
    return query.about.feet if isinstance(query.about, Attack) else None


def _ranged(ctx: Context, query: Query) -> bool | None:
    return query.about.weapon.reach_feet > 10 if isinstance(query.about, Blow) else None


def _yet_to_act(ctx: Context, character: Character) -> bool | None:
    return not combatant.has_acted if (combatant := combatant_of(ctx, character)) else None


@plugin.hook
def collect_facts(ctx: Context) -> Iterator[Fact]:
    for who, about in (("roller", _of_roller), ("opponent", _of_opponent)):
        group = f"The {who}"
        yield Fact(f"{who}:health", f"{group}'s health in percent", partial(about, _health), True, group)
        yield Fact(f"{who}:waiting", f"{group} has yet to act this round", partial(about, _yet_to_act), False, group)
        for kind in condition_types(ctx).values():
            read = partial(about, partial(_has, kind.id))
            yield Fact(f"{who}:is:{kind.id}", f"{group} has the condition {kind.label}", read, False, group)
    yield Fact("fight", "A fight is on", lambda ctx, _: current_fight(ctx) is not None, group="The fight")
    yield Fact("round", "The round", _round, is_number=True, group="The fight")
    yield Fact("feet", "The distance in feet", _feet, is_number=True, group="The fight")
    yield Fact("ranged", "The weapon reaches over 10 feet", _ranged, group="The fight")
