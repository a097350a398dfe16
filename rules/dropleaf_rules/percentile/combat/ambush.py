"""An ambush: Stealth, and if that fails, each victim's Perception."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import Amount, Button, Character, Choice, Context, Id, Model, Refusal, Section
from dropleaf_plugins.checks import adjustment, modifier_field, prepare
from dropleaf_plugins.combat import afflict, unable_to_act
from dropleaf_rules.percentile.combat.formulas import ambush_by_stealth
from dropleaf_rules.percentile.combat.state import fighting


@fighting.hook
def collect_panels() -> Iterator[Section]:
    hint = "Whoever is surprised loses the next round, so start the fight straight after."
    button = Button(
        label="Roll an ambush",
        submit="Roll",
        command="percentile.ambush",
        fields=[
            Choice(name="ambusher", label="Ambusher", source="characters"),
            Choice(name="victims", label="Victims", hint=hint, source="characters", multiple=True),
            modifier_field(),
        ],
    )
    yield Section(id="ambush", title="Ambush", tab="Fight", order=20, widgets=[button])


class Plan(Model):
    ambusher: Id
    victims: Annotated[list[Id], Field(min_length=1, max_length=100)]
    modifier: Amount = 0


@fighting.command("percentile.ambush", "Roll an ambush")
def roll_ambush(ctx: Context, args: Plan) -> None:
    ambusher = ctx.get(Character, args.ambusher)
    victims = [ctx.get(Character, key) for key in dict.fromkeys(args.victims)]
    if args.ambusher in args.victims:
        raise Refusal(f"{ambusher} cannot be one of the victims.")
    if condition := unable_to_act(ctx, ambusher):
        raise Refusal(f"{ambusher} is {condition.lower()}.")
    check = prepare(ctx, ambusher, "stealth", tags=["ambush"], extra=adjustment(args.modifier))
    if objection := check.objection(ctx.actor):
        raise Refusal(objection)
    card = ctx.post(f"{ambusher} lays an ambush", seen_by=ambusher.owners(ctx))
    stealth = check.roll(ctx)
    outcome = ambush_by_stealth(stealth.target, stealth.face)
    if outcome == "fumble":
        card.say("Twice the skill or more: a fumble", tone="bad")
        afflict(ctx, ambusher, "surprised", rounds=1)
        return
    for victim in victims:
        if (
            outcome == "surprise"
            or not prepare(ctx, victim, "perception", tags=["ambush", "unawares"]).roll(ctx).passed
        ):
            afflict(ctx, victim, "surprised", rounds=1)
