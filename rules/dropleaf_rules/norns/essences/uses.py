"""What an essence does when called on: travel, truth, a perfect sense and a sage's answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dropleaf import DAY, Character, Context, FormField, Id, Json, Name, Question, Refusal, Text, position_of
from dropleaf_plugins import combat
from dropleaf_plugins.magic import effects_on
from dropleaf_rules.norns.chaos.senses import point_out
from dropleaf_rules.norns.chaos.shapes import Shape
from dropleaf_rules.norns.chaos.things import act, ask_arrival, ask_gm, one_line
from dropleaf_rules.norns.d100 import passes
from dropleaf_rules.norns.essences.formulas import SAGE_SKILL, conveyance
from dropleaf_rules.norns.essences.invoking import depart, fade_after
from dropleaf_rules.norns.essences.kinds import FORMS, Essence, Figure, OneEssence, Words, borne, commanded
from dropleaf_rules.norns.essences.plugin import plugin
from dropleaf_rules.norns.needs import SIZ
from dropleaf_rules.norns.scores import characteristic

TRAVEL = ("travel_basic", "travel_higher")
_MOST_PLACES = 100


def _period(ctx: Context, essence: Essence) -> str:
    date = ctx.calendar.date_at(ctx.now)
    return f"{date.year}" if essence.gifts.period == "year" else f"{date.year}-{date.month}"


def teleports_left(ctx: Context, essence: Essence) -> int:
    """It reads the clock only once there is something to forget."""
    lapsed = essence.used and essence.period not in ("", _period(ctx, essence))
    return max(0, (essence.gifts.teleports or 0) - (0 if lapsed else essence.used))


class Place(OneEssence):
    place: Name


@plugin.command("norns.mark_place", "Show an essence a place", who="anyone")
def mark_place(ctx: Context, args: Place) -> None:
    bearer, essence = commanded(ctx, args.essence, *TRAVEL)
    essence.places = [*(each for each in essence.places if each != args.place), args.place][-_MOST_PLACES:]
    ctx.post(f"{bearer}'s essence of travel has been to {args.place}", seen_by=bearer.owners(ctx))


class Trip(Place):
    travellers: Annotated[list[Id], Field(max_length=1000)] = []
    hours: Annotated[int, Field(ge=1, le=10_000)] = 1


@plugin.command("norns.essence_travel", "Travel by an essence", who="anyone")
def travel(ctx: Context, args: Trip) -> None:
    bearer, essence = commanded(ctx, args.essence, *TRAVEL)
    travellers, body = [ctx.seen(Character, key) for key in dict.fromkeys(args.travellers)] or [bearer], essence.body
    act(ctx, bearer, f"travels to {args.place}")
    ctx.card.say(f"Going: {', '.join(f'{each}' for each in travellers)}")
    if body.form != "teleport":
        speed, load = conveyance(body.form, body.speed, body.load, body.doubled)
        if sum(characteristic(ctx, each, SIZ) for each in travellers) > load:
            raise Refusal(f"It carries SIZ {load}, which is not enough.")
        text = f"{args.hours} hours at {speed} mph make {args.hours * speed} miles."
        ctx.card.say(text)
        ask_arrival(ctx, travellers, args.place, text)
        return
    gifts, known = essence.gifts, args.place in essence.places
    if not (left := teleports_left(ctx, essence)):
        raise Refusal(f"It has no teleports left this {gifts.period}.")
    if len(travellers) > (gifts.passengers or 0):
        raise Refusal(f"It takes {gifts.passengers} passengers at most.")
    if not known and body.kind == "travel_basic":
        raise Refusal(f"It has never been to {args.place}.")
    essence.used, essence.period = (gifts.teleports or 0) - left + 1, _period(ctx, essence)
    ctx.card.say(f"Teleports left this {gifts.period}: {left - 1}", seen_by=bearer.insiders(ctx))
    ask_arrival(ctx, travellers, args.place, "By teleport." if known else f"By teleport, if {bearer} has been there.")


class Demand(OneEssence):
    words: Annotated[Words, Field(min_length=1)]


@plugin.command("norns.compel", "Compel by an essence of truth", who="anyone")
def compel(ctx: Context, args: Demand) -> None:
    binder, essence = commanded(ctx, args.essence, "truth")
    subject, words, gifts = essence.bearer(ctx), one_line(args.words), essence.gifts
    if essence.used >= (uses := gifts.uses or 0):
        raise Refusal("It is spent.")
    essence.used += 1
    card = ctx.post(f"{binder} compels {subject}", seen_by=binder.insiders(ctx) | subject.owners(ctx))
    if essence.body.form == "verity":
        card.say(f"Question {essence.used} of {uses}: {words}")
        fields: list[FormField] = [Text(name="answer", label="The truth", max_length=500)]
        title = f"{subject} must answer truly"
        question = Question(id="norns_verity", title=title, text=words, fields=fields, character=subject.id)
        ctx.ask(question, tell_truth, Answering(essence=essence.id, last=essence.used == uses))
        return
    seconds = (gifts.days or 0) * DAY
    card.say(f"Command {essence.used} of {uses}, binding until {ctx.calendar.in_words(ctx.now + seconds)}: {words}")
    essence.note = one_line(f"Last command: {words}")
    if essence.used == uses:
        fade_after(ctx, essence, seconds)


class Answering(OneEssence):
    last: bool


@plugin.answer
def tell_truth(ctx: Context, payload: Answering, values: Json) -> None:
    ctx.card.say(f"The answer: {one_line(values['answer'], 500) or 'given aloud'}")
    if payload.last and (essence := ctx.find(Essence, payload.essence)):
        depart(ctx, essence)


class Strike(OneEssence):
    damage: Figure


@plugin.command("norns.strike_warded", "Strike what an essence defends")
def strike(ctx: Context, args: Strike) -> None:
    essence = commanded(ctx, args.essence, "defense_basic", "defense_higher")[1]
    armour = essence.gifts.armor or 0
    card = ctx.post(f"{essence.body.thing or 'A defended thing'} is struck for {args.damage}")
    card.say(f"The essence stops {min(armour, args.damage)}, and {max(0, args.damage - armour)} gets through")


class Sensing(OneEssence):
    target: str = ""


@plugin.command("norns.essence_sense", "Sense by an essence", who="anyone")
def sense(ctx: Context, args: Sensing) -> None:
    bearer, essence = commanded(ctx, args.essence, "sense")
    form, target = essence.body.form, ctx.seen(Character, args.target) if args.target else bearer
    act(ctx, bearer, f"uses a perfect sense of {form}", target)
    if form == "touch":
        has_chaos = any(shape.stage == "kept" for shape in ctx.all(Shape, of=target))
        has_magic = bool(
            effects_on(ctx, target) or [each for each in ctx.all(Essence, of=target) if each is not essence]
        )
        text = f"{target}: {'chaos' if has_chaos else 'no chaos'}, and {'magic' if has_magic else 'no magic'}"
        ctx.card.say(text, seen_by=bearer.owners(ctx))
        return
    for other in ctx.all(Character) if form == "sight" else ():
        if other is not bearer and _share_a_scene(ctx, bearer, other) and point_out(ctx, other):
            ctx.card.say(f"It sees {other}, who is invisible", tone="good")
    text = f"{FORMS['sense'].get(form, form)}, five times as keen as anyone's."
    ask_gm(ctx, bearer, f"{bearer} uses a perfect sense", text)


def _share_a_scene(ctx: Context, one: Character, other: Character) -> bool:
    here, there = position_of(ctx, one), position_of(ctx, other)
    return here is not None and there is not None and here.scene == there.scene


@plugin.hook
def decide_norns_true_sight(ctx: Context, character: Character) -> bool | None:
    return bool(borne(ctx, character, "sense", form="sight")) or None


@plugin.hook
def react_condition_started(ctx: Context, condition: combat.Condition) -> None:
    character = ctx.get(Character, condition.character)
    if condition.type == "surprised" and borne(ctx, character, "sense", form="hearing"):
        if ctx.has_card:
            ctx.card.say(f"{character} heard the intent to attack", tone="good", seen_by=character.audience(ctx))
        combat.end_condition(ctx, condition)


@dataclass(frozen=True, slots=True)
class Teaching:
    listener: Character
    skill: str
    values: Json  # The GM's answer, with any fields that were added to it.


@plugin.collects
def collect_norns_sage_fields(ctx: Context, roll: int) -> Iterable[FormField]:
    """More for the GM to say when a sage knows the answer."""
    return ()


@plugin.decides
def decide_norns_sage_lost(ctx: Context, teaching: Teaching) -> str | None:
    """Why the listener cannot follow the answer."""


@plugin.command("norns.consult_sage", "Question a sage", who="anyone")
def consult(ctx: Context, args: Demand) -> None:
    bearer, essence = commanded(ctx, args.essence, "sage")
    act(ctx, bearer, "questions a sage")
    roll, words = ctx.roll("1d100", by=bearer), one_line(args.words)
    knows = passes(SAGE_SKILL, int(roll.total))
    verdict = "It knows" if knows else "It does not know"
    ctx.card.say(f"At {SAGE_SKILL}%: {words}", roll=roll, verdict=verdict, seen_by=bearer.owners(ctx))
    if knows:
        fields = [
            Text(name="answer", label="Its answer", max_length=500),
            *collect_norns_sage_fields(ctx, int(roll.total)),
        ]
        title = f"{bearer} questions a sage"
        question = Question(id="norns_sage", title=title, text=words, fields=fields, character=bearer.id, gm=True)
        ctx.ask(question, relay_sage, OneEssence(essence=essence.id), about=[essence])


@plugin.answer
def relay_sage(ctx: Context, payload: OneEssence, values: Json) -> None:
    essence = ctx.get(Essence, payload.essence)
    bearer = essence.bearer(ctx)
    lost = decide_norns_sage_lost(ctx, Teaching(bearer, essence.body.subject, values))
    ctx.card.say(lost or f"It answers: {one_line(values['answer'], 500) or 'aloud'}", seen_by=bearer.owners(ctx))
