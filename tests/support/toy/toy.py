"""A tiny game, for tests that should not depend on a book. Its folder also serves as a `--plugin-dir`."""

from typing import Annotated

from dropleaf import (
    GM_ONLY,
    Attribute,
    Character,
    Choice,
    Context,
    Data,
    Figure,
    Id,
    Meter,
    Model,
    Modifier,
    Option,
    Plugin,
    Query,
    Question,
    Refusal,
    Section,
    Seen,
    tally,
)

plugin = Plugin("toy", title="Toy", description="A game for tests.", layer="ruleset", rulesets=["toy"])


@plugin.data(Character)
class Body(Data):
    health: Annotated[int, Seen.OWNERS] = 10
    curse: str | None = None  # The name of a secret penalty.


@plugin.sample("hero", "Hero", "One of the party.")
def hero(ctx, character):
    ctx.data(character, Body).health = 12


@plugin.sample("ogre", "Ogre", "A foe.", foe=True)
def ogre(ctx, character):
    ctx.data(character, Body).health = 20


def might(ctx, character):
    return tally(ctx, Query("might", character), [Modifier(label="Base", amount=3, fixed=True)])


@plugin.hook
def collect_modifiers(ctx, query):
    if curse := ctx.data(query.character, Body).curse:
        yield Modifier(label=curse, amount=-2, seen_by=GM_ONLY)


@plugin.hook
def collect_status(ctx, character):
    yield Meter(label="Health", value=ctx.data(character, Body).health, max=20)


@plugin.hook
def collect_sheet(ctx, character):
    yield Section(id="toy", title="Toy", widgets=[Figure(label="Might", breakdown=might(ctx, character))])


@plugin.hook
def collect_attributes(ctx, character):
    yield Attribute(name="health", value=ctx.data(character, Body).health)


@plugin.reacts
def react_toy_hurt(ctx: Context, character: Character) -> None:
    """A character has lost health."""


class Blow(Model):
    attacker: Id
    target: Id


@plugin.command("toy.hit", "Hit", who="anyone")
def hit(ctx, args: Blow):
    """The target dodges, or loses 1d6 plus the attacker's might."""
    attacker, target = ctx.owned(Character, args.attacker), ctx.seen(Character, args.target)
    ctx.post(f"{attacker} hits {target}", seen_by=attacker.audience(ctx) | target.audience(ctx))
    options = [Option(value="take", label="Take it"), Option(value="dodge", label="Dodge")]
    question = Question(
        id="defend",
        title=f"{attacker} hits you",
        character=target.id,
        standing="When hit",
        fields=[Choice(name="how", label="Defence", options=options)],
    )
    ctx.ask(question, defend, args, about=[attacker, target])


@plugin.preview("toy.hit")
def preview_hit(ctx, args: Blow):
    attacker, target = ctx.owned(Character, args.attacker), ctx.seen(Character, args.target)
    ctx.data(target, Body).health -= ctx.roll("1d6").total
    yield Figure(label=f"Against {target}", breakdown=might(ctx, attacker))


@plugin.answer
def defend(ctx, blow: Blow, values):
    attacker, target = ctx.get(Character, blow.attacker), ctx.get(Character, blow.target)
    if values["how"] == "dodge":
        ctx.card.say(f"{target} dodges.")
        return
    roll, bonus = ctx.roll("1d6"), might(ctx, attacker)
    ctx.data(target, Body).health -= roll.total + bonus.total
    ctx.card.say("Damage", roll=roll, breakdown=bonus, seen_by=attacker.insiders(ctx), otherwise=f"{target} is hurt.")
    react_toy_hurt(ctx, target)


class Change(Model):
    character: Id
    health: int | None = None
    curse: str | None = None


@plugin.command("toy.set", "Change a body")
def change(ctx, args: Change):
    character = ctx.get(Character, args.character)
    body = ctx.data(character, Body)
    body.curse = args.curse or body.curse
    if args.health is not None:
        body.health = args.health
    if body.health > 20:  # After the change on purpose: a refusal must drop it.
        raise Refusal(f"{character} cannot have that much health.")


class Bell(Model):
    name: str
    at: int
    every: int | None = None
    character: Id | None = None  # Is asked before the clock goes on.
    echo: int | None = None  # Rings once more, this many seconds later.


@plugin.command("toy.bell", "Set a bell")
def set_bell(ctx, args: Bell):
    about = [ctx.get(Character, args.character)] if args.character else []
    return ctx.schedule(ring, args, at=args.at, every=args.every, about=about)


@plugin.event
def ring(ctx, bell: Bell):
    ctx.post(f"{bell.name} at {ctx.now}")
    if bell.echo is not None:
        ctx.schedule(ring, Bell(name=f"{bell.name} echoes", at=0), at=ctx.now + bell.echo)
    if bell.character:
        options = [Option(value="sleep", label="Sleep on"), Option(value="wake", label="Wake")]
        fields = [Choice(name="how", label="Then", options=options)]
        ctx.ask(
            Question(id="bell", title="A bell", character=bell.character, standing="Bells", fields=fields), wake, bell
        )


@plugin.answer
def wake(ctx, bell: Bell, values):
    ctx.card.say(values["how"])
