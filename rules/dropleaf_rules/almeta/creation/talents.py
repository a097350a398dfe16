"""The builder's roll for natural talents, made before expertise is spent since they change its prices."""

from collections.abc import Iterator
from functools import partial

from pydantic import JsonValue

from dropleaf import Context, Note, Roll
from dropleaf_plugins.creation import Build, Problem, Step, Throw, pick
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.creation import draft as drafting
from dropleaf_rules.almeta.creation.draft import Draft, recorder, replayer
from dropleaf_rules.almeta.creation.potential import Part
from dropleaf_rules.almeta.talents import held
from dropleaf_rules.almeta.talents.choices import choice_field, choices_for, describe
from dropleaf_rules.almeta.talents.formulas import Gift, roll_gifts

# It cannot require the optional rule, since what a part requires is on by default.
plugin = part("starting_talents", "Rolling for natural talents in the builder.", drafting.plugin.id)

_TALENTS = "talents"


def _throw(ctx: Context, build: Build) -> list[Roll]:
    rolls: list[Roll] = []
    roll_gifts(recorder(ctx, build, rolls))
    return rolls


def _rolled(ctx: Context, build: Build) -> bool:
    return _TALENTS in build.rolled and ctx.is_on(held.plugin.id)


def _gifts(ctx: Context, build: Build) -> list[Gift]:
    gifts = roll_gifts(replayer(build.rolls(_TALENTS))) if _rolled(ctx, build) else []
    for gift in gifts:
        choices = list(choices_for(ctx, gift))
        chosen = build.several(gift.key) if gift.picks > 1 else [build.text(gift.key), *choices]
        gift.chosen = [key for key in chosen if key in choices][: gift.picks]
    return gifts


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    if not ctx.is_on(held.plugin.id):
        return
    gifts = _gifts(ctx, build)
    result = "; ".join(gift.label for gift in gifts) or "No born talent, and no liability"
    hint = "Liabilities come with the same roll, and both change what skills cost."
    parts: list[Part] = [Throw(_TALENTS, "Natural talents", partial(_throw, build=build), result, hint, optional=True)]
    for gift in gifts:
        text = f"{gift.label}. {describe(ctx, gift)}. {gift.row.text}".strip()
        parts.append(Note(text=text, tone="bad" if gift.liability else "good"))
        parts += filter(None, [choice_field(ctx, gift, gift.key)])
    yield Step("talents", "Talents", 50, parts)


@plugin.hook
def collect_problems(ctx: Context, build: Build) -> Iterator[Problem]:
    for gift in _gifts(ctx, build):
        if gift.picks > 1 and (count := len(build.several(gift.key))) != gift.picks:
            yield Problem(
                f"{gift.label}: choose {gift.picks} terrains.", "illegal" if count > gift.picks else "unfinished"
            )


@plugin.hook
def react_almeta_drafted(ctx: Context, build: Build, draft: Draft) -> None:
    draft.gifts = held.with_side_gifts(ctx, _gifts(ctx, build))


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    stored = ctx.data(build.character, held.Gifts)
    stored.rolled, stored.held = _rolled(ctx, build), _gifts(ctx, build)


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    if step != "talents" or not ctx.is_on(held.plugin.id):
        return
    build.rolled[_TALENTS] = _throw(ctx, build)
    for gift in _gifts(ctx, build):
        if choices := list(choices_for(ctx, gift)):
            chosen: list[JsonValue] = [choices.pop(choices.index(pick(ctx, choices))) for _ in range(gift.picks)]
            build.choices[gift.key] = chosen if gift.picks > 1 else chosen[0]
