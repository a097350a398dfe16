"""What shapes and essences have in common: a bearer, a POW to struggle with, and the GM's say."""

from collections.abc import Iterable
from typing import Annotated

from dropleaf import (
    ANY_PLAYER,
    GM_ONLY,
    Audience,
    Breakdown,
    Button,
    Character,
    Choice,
    Context,
    Entity,
    FormField,
    Json,
    Link,
    Model,
    Option,
    Position,
    Query,
    Question,
    Refusal,
    Scene,
    Seen,
    Spot,
    Text,
    Token,
)
from dropleaf_plugins import combat
from dropleaf_plugins.checks import Check, collect_abilities, decide_rating, prepare
from dropleaf_plugins.magic import has_combat
from dropleaf_rules.norns.d100 import D100, TAG, struggle, struggle_chance
from dropleaf_rules.norns.needs import POW
from dropleaf_rules.norns.numbers import line
from dropleaf_rules.norns.powers.plugin import powers

SIZING = "norns_die"  # A check made only to learn which die a game rolls. Add nothing to it.
REGENERATION_ROUNDS = 10
_ORDINARY = 10


class Possession(Entity):
    portable = True

    character: Annotated[str, Seen.OWNERS, Link.PART_OF]

    def audience(self, ctx: Context) -> Audience:
        return Audience.of(ctx.peek(self.character, "owner"))

    def owners(self, ctx: Context) -> Audience:
        return self.audience(ctx)

    def bearer(self, ctx: Context) -> Character:
        return ctx.get(Character, self.character)


def ready(character: Character) -> Character:
    if not character.ready:
        raise Refusal(f"{character} is still being made.")
    return character


def at_leisure(ctx: Context, character: Character) -> Character:
    """For work that takes time."""
    if condition := combat.unable_to_act(ctx, ready(character)):
        raise Refusal(f"{character} is {condition.lower()}.")
    if combat.combatant_of(ctx, character):
        raise Refusal(f"{character} has no time for that in a fight.")
    return character


def act(ctx: Context, character: Character, title: str, *touched: Character) -> None:
    """Starts the card. In a fight it is the character's action."""
    if has_combat(ctx):
        far = [text for other in touched for text in combat.reach_objections(ctx, character, other)]
        combat.begin_action(ctx, character, "magic", f"{character} {title}", far)
    else:
        ctx.post(f"{ready(character)} {title}", seen_by=character.audience(ctx))


def press(label: str, about: str, command: str, args: Json, *fields: FormField, gm: bool = False) -> Button:
    """Its title says what it is about, since a sheet may have several with one label."""
    button = Button(label=label, title=f"{label}: {about}", command=command, args=args, fields=list(fields))
    button.seen_by = GM_ONLY if gm else None
    return button


def someone(name: str, label: str, default: str, hint: str | None = None) -> Choice:
    """Another character, or with the empty value, `default`."""
    return Choice(name=name, label=label, options=[Option(value="", label=default)], source="targets", hint=hint)


def skill_choice(ctx: Context, name: str, label: str, likely: str = "") -> Choice:
    options = [Option(value=each.id, label=each.label, group=each.group) for each in collect_abilities(ctx)]
    return Choice(
        name=name, label=label, options=options, value=likely if likely in [o.value for o in options] else None
    )


def skill_label(ctx: Context, ability: str) -> str | None:
    return next((each.label for each in collect_abilities(ctx) if each.id == ability), None)


def die_for(ctx: Context, character: Character, ability: str) -> int:
    if decide_rating(ctx, character, ability) is None:
        return D100.sides
    return prepare(ctx, character, ability, target=SIZING).method.sides


def scaled(ctx: Context, character: Character, ability: str, percent: int) -> int:
    """In the units of the game's own die, to the nearest: 20% is 4 on a d20."""
    return (percent * die_for(ctx, character, ability) + 50) // 100 if percent else 0


def overcomes(ctx: Context, bearer: Character, name: str, power: int, target: Character) -> bool:
    """A thing's POW struggle with a creature, on the current card. A foe's true POW stays secret."""
    resistance, even = struggle(ctx, target, 0, POW).breakdown, struggle_chance(0, 0)
    known = resistance.apparent(ANY_PLAYER) if target.party else struggle_chance(_ORDINARY, 0)
    lines = [line("An even struggle", even), line(f"POW {power} × 5", struggle_chance(power, 0) - even)]
    lines.append(line("Against their POW × 5" if target.party else "Against an ordinary POW × 5", even - known))
    if rest := known - resistance.total:
        lines.append(line("Their true POW", rest).model_copy(update={"seen_by": GM_ONLY}))
    query, chance = Query("struggle", bearer, frozenset({TAG})), Breakdown(modifiers=lines, unit=D100.unit)
    check = Check(query, "norns_struggle", "POW struggle", chance, D100, None)
    return check.roll(ctx, f"{name} struggles with {target}").passed


def one_line(text: str, most: int = 200) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())[:most]


class Asker(Model):
    character: str


def ask_gm(ctx: Context, character: Character, title: str, text: str) -> None:
    """The answer goes on the current card, for the character's owners."""
    fields: list[FormField] = [Text(name="words", label="What happens", max_length=500)]
    question = Question(id="norns_thing", title=title, text=text, fields=fields, character=character.id, gm=True)
    ctx.ask(question, tell_of_thing, Asker(character=character.id))


@powers.answer
def tell_of_thing(ctx: Context, asker: Asker, values: Json) -> None:
    words = one_line(values["words"], 500) or "nothing of note"
    ctx.card.say(f"The GM rules: {words}", seen_by=ctx.get(Character, asker.character).owners(ctx))


class Journey(Model):
    travellers: list[str]
    place: str


def ask_arrival(ctx: Context, travellers: Iterable[Character], place: str, text: str) -> None:
    journey = Journey(travellers=[each.id for each in travellers], place=place)
    fields: list[FormField] = [
        Text(name="words", label="What happens", hint="Left empty, they arrive."),
        Spot(name="spot", label="Where on the map"),
    ]
    title = f"A journey to {place}"
    question = Question(id="norns_arrival", title=title, text=text, fields=fields, gm=True)
    ctx.ask(question, end_journey, journey)


@powers.answer
def end_journey(ctx: Context, journey: Journey, values: Json) -> None:
    ctx.card.say(one_line(values["words"]) or f"They arrive at {journey.place}")
    if values["spot"] is None:
        return
    spot = Position.model_validate(values["spot"])
    scene = ctx.get(Scene, spot.scene)
    for index, key in enumerate(journey.travellers):
        if tokens := sorted(ctx.all(Token, of=key), key=lambda token: token.scene != scene.id):
            token = tokens[0]
            token.scene = scene.id
            token.x = max(0.5, min(scene.columns - 0.5, spot.x + index % 3))
            token.y = max(0.5, min(scene.rows - 0.5, spot.y + index // 3))
