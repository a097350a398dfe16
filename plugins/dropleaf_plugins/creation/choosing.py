"""Choosing and rolling. Each change is stored as it is made, so a draft outlasts any lost connection."""

from collections.abc import Callable

from pydantic import JsonValue

from dropleaf import Character, Context, Edit, Id, Model, Refusal, read_form
from dropleaf_plugins.creation.build import Build, Progress, build_of
from dropleaf_plugins.creation.hooks import Basket, Throw
from dropleaf_plugins.creation.plan import Plan, overspending
from dropleaf_plugins.creation.plugin import plugin

_MOST_THROWS_AT_ONCE = 100


def open_plan(ctx: Context, character_id: str) -> Plan:
    character = ctx.owned(Character, character_id)
    if ctx.data(character, Progress).stage != "building":
        raise Refusal(f"{character} is not being built just now.")
    return Plan(ctx, build_of(ctx, character))


def _change(ctx: Context, before: Plan, key: str, change: Callable[[], None], *, backing_out: bool = False) -> None:
    """Backing out is always allowed, or a build could be stuck; what it leaves wrong blocks finishing instead."""
    if (throw := before.locked_by(key)) and not ctx.actor.gm:
        raise Refusal(f"That is settled, since {throw.label} was rolled on it. The GM can change it.")
    left, known = {key: budget.left for key, budget in before.budgets.items()}, before.broken_rules
    change()
    ctx.describe(f"Build {before.build.character}")
    if backing_out:
        return
    after = _lifted(ctx, before.build)
    for problem in after.broken_rules:
        if problem.level == "illegal" and problem not in known:
            raise Refusal(problem.text)
    for budget in after.budgets.values():
        if budget.left < min(0, left.get(budget.id, 0)):
            raise Refusal(f"Not enough is left for that. {overspending(budget)}")


def _lifted(ctx: Context, build: Build) -> Plan:
    """What has been taken rises with its least, as a skill does with the attribute that it starts from."""
    plan, lifted = Plan(ctx, build), False
    for basket in (part for step in plan.steps for part in step.parts if isinstance(part, Basket)):
        held = build.basket(basket.key)
        for offer in (each for each in basket.offers if 0 < held.get(each.id, 0) < each.least):
            build.put(basket.key, offer.id, offer.least)
            lifted = True
    return Plan(ctx, build) if lifted else plan


class Choose(Edit[JsonValue]):
    character: Id
    key: Id


@plugin.command("creation.choose", "Make a choice", who="anyone")
def choose(ctx: Context, args: Choose) -> None:
    plan = open_plan(ctx, args.character)
    entry, choices = plan.entry(args.key), plan.build.choices
    if args.key in choices:
        args.replacing(choices[args.key])
    value = read_form([entry], {args.key: args.value}, ctx.actor)[args.key]
    _change(ctx, plan, args.key, lambda: choices.update({args.key: value}))


class Take(Edit[int]):
    character: Id
    key: Id
    offer: Id


@plugin.command("creation.take", "Take an offer", who="anyone")
def take(ctx: Context, args: Take) -> None:
    plan = open_plan(ctx, args.character)
    held = plan.build.basket(args.key).get(args.offer, 0)
    count = args.replacing(held)
    offer = next((each for each in plan.find(Basket, args.key).offers if each.id == args.offer), None)
    if count and offer is None:
        raise Refusal(f'There is nothing on offer called "{args.offer[:40]}".', code="invalid")
    if offer and count > held and offer.closed:
        raise Refusal(f"{offer.label}: {offer.closed}")
    if offer and count and not offer.least <= count <= max(offer.most, held - 1):
        raise Refusal(f"{offer.label} must be from {offer.least} to {offer.most}.")
    _change(ctx, plan, args.key, lambda: plan.build.put(args.key, args.offer, count), backing_out=count < held)


class OneThrow(Model):
    character: Id
    key: Id


@plugin.command("creation.roll", "Roll for a character", who="anyone")
def roll_one(ctx: Context, args: OneThrow) -> None:
    plan = open_plan(ctx, args.character)
    throw = plan.find(Throw, args.key)
    if throw.key in plan.build.rolled and not throw.again:
        raise Refusal(f"{throw.label} has been rolled, and there is no second try.")
    if throw.closed:
        raise Refusal(throw.closed)
    _make(ctx, plan.build, throw)
    _announce(ctx, plan.build, [throw])


class OneStep(Model):
    character: Id
    step: Id


@plugin.command("creation.roll_step", "Roll a step", who="anyone")
def roll_whole_step(ctx: Context, args: OneStep) -> None:
    build = open_plan(ctx, args.character).build
    if not (made := roll_step(ctx, build, args.step)):
        raise Refusal("There is nothing to roll here just now.")
    _announce(ctx, build, made)


def roll_step(ctx: Context, build: Build, step: str) -> list[Throw]:
    """One at a time, since each result can call for another throw, or call one off."""
    made: list[Throw] = []
    while len(made) < _MOST_THROWS_AT_ONCE and (due := Plan(ctx, build).due(step)):
        _make(ctx, build, due[0])
        made.append(due[0])
    return made


def _make(ctx: Context, build: Build, throw: Throw) -> None:
    dice = throw.dice
    build.rolled[throw.key] = [ctx.roll(dice, by=build.character)] if isinstance(dice, str) else dice(ctx)


def _announce(ctx: Context, build: Build, made: list[Throw]) -> None:
    character = build.character
    results = {p.key: p.result for step in Plan(ctx, build).steps for p in step.parts if isinstance(p, Throw)}
    card = ctx.post(f"Making {character}", seen_by=character.owners(ctx))
    for throw in made:
        for roll in (rolls := build.rolls(throw.key)):
            result = results.get(throw.key) if roll is rolls[-1] else None
            card.say(throw.label, roll=roll, verdict=None if result == str(roll.total) else result)
