"""What every action has in common: whether a character may take it now, and the GM's override."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dropleaf import GM_ONLY, Audience, Character, Context, Note, Refusal, Toggle, distance_between
from dropleaf_plugins.combat.conditions import unable_to_act
from dropleaf_plugins.combat.encounter import ATTACKS, OTHER_ACTIONS, combatant_of, distance_in_words
from dropleaf_plugins.combat.plugin import plugin


@dataclass(frozen=True, slots=True)
class Action:
    character: Character
    kind: str  # Such as "attack", "reload", "treat", "throw" or "magic".


@plugin.collects
def collect_action_objections(ctx: Context, action: Action) -> Iterable[str]:
    """Why the rules forbid an action just now, an attack or any other. The GM may override them."""
    return ()


@plugin.reacts
def react_action(ctx: Context, action: Action) -> None:
    """A character has rolled to hit, or begun some other action."""


def action_objections(ctx: Context, character: Character, kind: str) -> Iterator[str]:
    if not character.ready:
        raise Refusal(f"{character} is still being made.")
    combatant = combatant_of(ctx, character)
    # Those who act together all get their blow in, whichever of them is rolled first.
    owed_a_blow = combatant and combatant.together and combatant.phase == "acting" and not combatant.has_acted
    if not owed_a_blow and (condition := unable_to_act(ctx, character)):
        yield f"{character} is {condition.lower()}."
    if combatant and combatant.phase != "acting":
        yield f"It is not {character}'s turn."
    yield from collect_action_objections(ctx, Action(character, kind))


def reach_objections(ctx: Context, character: Character, other: Character) -> Iterator[str]:
    """For what is done by hand. Outside a fight, distance is not enforced."""
    if character is not other and combatant_of(ctx, character):
        distance = distance_between(ctx, character, other)
        if distance and not distance.adjacent:
            yield f"{other} is {distance_in_words(ctx, distance.feet)} away, out of reach. Move closer first."


def open_card(
    ctx: Context, character: Character, title: str, objections: Iterable[str], override: bool, also: Audience = GM_ONLY
) -> None:
    """Refuses with the first objection, unless the GM overrides; then the card says what was overridden."""
    objections = list(objections)
    if objections and not (override and ctx.actor.gm):
        raise Refusal(objections[0])
    card = ctx.post(title, seen_by=character.audience(ctx) | also)
    for objection in objections:
        card.say(f"The GM overrode: {objection}", tone="warning", seen_by=character.insiders(ctx))


def begin_action(
    ctx: Context, character: Character, kind: str, title: str, objections: Iterable[str] = (), *, override: bool = False
) -> None:
    """For an action other than an attack: checks it, starts its card and counts it."""
    open_card(ctx, character, title, [*action_objections(ctx, character, kind), *objections], override)
    count_action(ctx, character, kind)


def count_action(ctx: Context, character: Character, kind: str) -> None:
    if combatant := combatant_of(ctx, character):
        combatant.count(ATTACKS if kind == "attack" else OTHER_ACTIONS)
    react_action(ctx, Action(character, kind))


def override_field() -> Toggle:
    return Toggle(name="override", label="Override the rules", advanced=True, seen_by=GM_ONLY)


def warnings(objections: Iterable[str]) -> Iterator[Note]:
    return (Note(text=objection, tone="warning") for objection in objections)
