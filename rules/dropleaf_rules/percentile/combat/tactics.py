"""A fighter's choices before acting: waiting, closing a distance, and fighting defensively."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import Button, Character, Context, Id, Model, Number, Refusal, Tag
from dropleaf_plugins.combat import (
    Action,
    Attack,
    Combatant,
    combatant_of,
    delay,
    feet_moved,
    move_objections,
    unable_to_act,
)
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.combat.formulas import closing_line
from dropleaf_rules.percentile.combat.state import DEFENSIVE, defensive_steps, fighting, has_acted, kind_of
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.numbers import signed

_CLOSED = "feet_closed"


@fighting.hook
def decide_may_wait(ctx: Context, character: Character) -> bool:
    return not ((combatant := combatant_of(ctx, character)) and combatant.has_acted)


@fighting.hook
def collect_action_objections(ctx: Context, action: Action) -> Iterator[str]:
    return move_objections(ctx, action.character)


@fighting.hook
def decide_farthest_move(ctx: Context, character: Character) -> int:
    return rating(ctx, character, "action")


def _most_steps(ctx: Context, character: Character) -> int:
    return rating(ctx, character, "melee") // 10


@fighting.hook
def collect_actions(ctx: Context, character: Character) -> Iterator[Button]:
    combatant = combatant_of(ctx, character)
    if combatant is None or has_acted(ctx, character) or unable_to_act(ctx, character):
        return
    if combatant.phase != "done":
        cost = -figures(ctx).initiative_per_ten_feet
        hint = f"Each 10 ft costs {cost} initiative, which may let an enemy strike first. Move the token yourself."
        feet = Number(
            name="feet",
            label="Feet",
            hint=hint,
            value=min(10, most := rating(ctx, character, "action")),
            min=1,
            max=most,
        )
        yield Button(label="Close in", command="percentile.close_in", args={"character": character.id}, fields=[feet])
    step = figures(ctx).defensive_step
    hint = f"Until changed, each is {signed(step)} to parry, {signed(-step)} to Melee attacks and 1 less damage taken."
    steps = Number(
        name="steps",
        label="Steps",
        hint=hint,
        value=defensive_steps(ctx, character),
        min=0,
        max=_most_steps(ctx, character),
    )
    yield Button(
        label="Fight defensively",
        submit="Set",
        command="percentile.fight_defensively",
        args={"character": character.id},
        fields=[steps],
    )


@fighting.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    if steps := defensive_steps(ctx, character):
        yield Tag(text=f"Defensive {steps}")


def _yet_to_act(ctx: Context, character: Character) -> Combatant:
    if (combatant := combatant_of(ctx, character)) is None:
        raise Refusal(f"{character} is not in a fight.")
    if condition := unable_to_act(ctx, character):
        raise Refusal(f"{character} is {condition.lower()}.")
    if has_acted(ctx, character):
        raise Refusal(f"{character} has already attacked or defended this round.")
    return combatant


class Stance(Model):
    character: Id
    steps: Annotated[int, Field(ge=0)]


@fighting.command("percentile.fight_defensively", "Fight defensively", who="anyone")
def fight_defensively(ctx: Context, args: Stance) -> None:
    character = ctx.owned(Character, args.character)
    combatant = _yet_to_act(ctx, character)
    if args.steps > (most := _most_steps(ctx, character)):
        raise Refusal(f"{character}'s Melee allows {most} steps at most.")
    combatant.this_fight[DEFENSIVE] = args.steps
    ctx.describe(f"{character}: defensive {args.steps}")


class Approach(Model):
    character: Id
    feet: Annotated[int, Field(ge=1)]


@fighting.command("percentile.close_in", "Close in", who="anyone")
def close_in(ctx: Context, args: Approach) -> None:
    character = ctx.owned(Character, args.character)
    combatant = _yet_to_act(ctx, character)
    if combatant.phase == "done":
        raise Refusal(f"{character}'s turn is over.")
    feet = combatant.this_round.get(_CLOSED, 0) + args.feet
    if feet > (most := rating(ctx, character, "action")):
        raise Refusal(f"{character} can move only {most} ft in a round.")
    ctx.post(f"{character} closes {args.feet} ft", seen_by=character.audience(ctx))
    delay(ctx, character, closing_line(args.feet, figures(ctx)).label, _further_cost(ctx, combatant, feet))


def charge_for_closing(ctx: Context, attack: Attack) -> None:
    """A token that was simply moved up pays too. By now it is too late for anyone to strike first."""
    combatant = combatant_of(ctx, attack.attacker)
    if combatant and combatant.phase == "acting" and not combatant.has_acted and kind_of(attack.weapon) != "ranged":
        feet = feet_moved(ctx, attack.attacker)
        combatant.initiative.add(closing_line(feet, figures(ctx)).label, -_further_cost(ctx, combatant, feet))


def _further_cost(ctx: Context, combatant: Combatant, feet: int) -> int:
    """Notes that it has closed this far in all, and returns the initiative that it has not yet paid."""
    paid_for = combatant.this_round.get(_CLOSED, 0)
    combatant.this_round[_CLOSED] = max(feet, paid_for)
    return max(0, closing_line(paid_for, figures(ctx)).amount - closing_line(feet, figures(ctx)).amount)
