"""Rolling for talents in play, settling what they leave open, and the GM's gifts."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import Button, Character, Context, Id, Model, Number, Refusal, Row, Rows, Search, Widget, read_form
from dropleaf_rules.almeta.numbers import invalid
from dropleaf_rules.almeta.talents.catalogue import RANGES, Talent, talents
from dropleaf_rules.almeta.talents.choices import choice_field, describe
from dropleaf_rules.almeta.talents.formulas import Gift, Roller, roll_gift, roll_gifts, with_gift
from dropleaf_rules.almeta.talents.held import MOST_GIFTS, Gifts, plugin

_ROWS_SHOWN = 25


class OneCharacter(Model):
    character: Id


def _roller(ctx: Context, character: Character) -> Roller:
    def roll(label: str, dice: str) -> int:
        rolled = ctx.roll(dice, by=character)
        ctx.card.say(label, roll=rolled, tone="muted")
        return int(rolled.total)

    return roll


def _gain(ctx: Context, character: Character, gift: Gift) -> None:
    stored = ctx.data(character, Gifts)
    stored.held = with_gift(stored.held, gift)
    if len(stored.held) > MOST_GIFTS:
        raise Refusal(f"A character can have {MOST_GIFTS} talents and liabilities at most.", code="limit")
    ctx.card.say(f"{gift.label}. {describe(ctx, gift)}", tone="bad" if gift.liability else "good")


@plugin.command("almeta.roll_talents", "Roll for talents", who="anyone")
def roll_talents(ctx: Context, args: OneCharacter) -> None:
    character = ctx.owned(Character, args.character)
    if not character.ready:
        raise Refusal(f"{character} is still being made.")
    if (stored := ctx.data(character, Gifts)).rolled:
        raise Refusal(f"{character} has rolled for talents, and there is no second try.")
    stored.rolled = True
    card = ctx.post(f"{character} rolls for talents", seen_by=character.owners(ctx))
    for gift in (gifts := roll_gifts(_roller(ctx, character))):
        _gain(ctx, character, gift)
    if not gifts:
        card.say("No born talent, and no liability")


class Grant(OneCharacter):
    talent: Id
    liability: bool = False
    rating: int = 0  # 0 rolls it.


@plugin.command("almeta.grant_talent", "Grant a talent")
def grant_talent(ctx: Context, args: Grant) -> None:
    character, talent = ctx.get(Character, args.character), talents().get(args.talent)
    if talent is None or not talent.rolled:
        raise invalid(f'There is no talent called "{args.talent[:40]}".')
    if args.rating and args.rating not in RANGES.get(talent.dice, ()):
        raise invalid(f"{talent.name}: {_rating_rule(talent)}")
    ctx.post(f"{character} has a born {'liability' if args.liability else 'talent'}", seen_by=character.owners(ctx))
    roll = _roller(ctx, character)

    def given(label: str, dice: str) -> int:
        return args.rating if args.rating and dice == talent.dice else roll(label, dice)

    _gain(ctx, character, roll_gift(talent, args.liability, given))


def _rating_rule(talent: Talent) -> str:
    if (ratings := RANGES.get(talent.dice)) is None:
        return "A rating is rolled for each of its skills."
    return f"Its rating is from {ratings[0]} to {ratings[-1]}."


class TalentSearch(Search):
    character: Id


@plugin.look("almeta.browse_talents", "Look through the talents")
def browse_talents(ctx: Context, args: TalentSearch) -> Iterator[Widget]:
    found = sorted(
        (row for row in talents().values() if row.rolled and args.finds("", row.name, row.text)), key=lambda r: r.name
    )
    rows = [
        Row(id=row.id, title=row.name, detail=row.text or None, widgets=[*_grant_buttons(args.character, row)])
        for row in found[:_ROWS_SHOWN]
    ]
    if len(found) > _ROWS_SHOWN:
        rows.append(Row(id="", title=f"{len(found) - _ROWS_SHOWN} more. Search to find them."))
    yield Rows(rows=rows, empty="Nothing matches.")


def _grant_buttons(character: str, talent: Talent) -> Iterator[Button]:
    for label in ("Talent", "Liability"):
        button = Button(label=label, title=f"{label}: {talent.name}", submit="Grant", command="almeta.grant_talent")
        button.args = {"character": character, "talent": talent.id, "liability": label == "Liability"}
        if ratings := RANGES.get(talent.dice):
            hint = f"{_rating_rule(talent)} 0 rolls it."
            button.fields = [Number(name="rating", label="Rating", hint=hint, min=0, max=ratings[-1])]
        yield button


class OneGift(OneCharacter):
    gift: Id


def _held(ctx: Context, character: Character, key: str) -> Gift:
    if (gift := next((each for each in ctx.data(character, Gifts).held if each.key == key), None)) is None:
        raise invalid(f"{character} has no such talent or liability.")
    return gift


class Settling(OneGift):
    chosen: Id | Annotated[list[Id], Field(max_length=20)]


@plugin.command("almeta.settle_talent", "Choose what a talent is for", who="anyone")
def settle_talent(ctx: Context, args: Settling) -> None:
    character = ctx.owned(Character, args.character)
    gift = _held(ctx, character, args.gift)
    if (field := choice_field(ctx, gift, "chosen")) is None:
        raise invalid(f"{gift.row.name} leaves nothing to choose.")
    if len(gift.chosen) == gift.picks and not ctx.actor.gm:
        raise Refusal("That has been chosen. The GM can change it.")
    value = read_form([field], {"chosen": args.chosen}, ctx.actor)["chosen"]
    if len(chosen := value if field.multiple else [value]) != gift.picks:
        raise invalid(f"Choose {gift.picks} terrains.")
    gift.chosen = chosen
    ctx.post(f"{character}. {gift.label}. {describe(ctx, gift)}", seen_by=character.owners(ctx))


@plugin.command("almeta.remove_talent", "Take away a talent")
def remove_talent(ctx: Context, args: OneGift) -> None:
    character = ctx.get(Character, args.character)
    ctx.data(character, Gifts).held.remove(gift := _held(ctx, character, args.gift))
    ctx.post(f"{character} loses a {gift.label.lower()}", seen_by=character.owners(ctx))
