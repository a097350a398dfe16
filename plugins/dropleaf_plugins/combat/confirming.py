"""At a table that wants it, the GM looks over a player's attack before anything is rolled or spent."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, Json, Option, Prompt, Question
from dropleaf_plugins.checks import modifier_field
from dropleaf_plugins.combat.blows import Attack
from dropleaf_plugins.combat.encounter import distance_in_words
from dropleaf_plugins.combat.exchange import attack_check
from dropleaf_plugins.combat.plugin import Manners, plugin

CONFIRM = "confirm_attack"


def needs_confirming(ctx: Context) -> bool:
    """Whether what the person acting declares must go before the GM."""
    return not ctx.actor.gm and ctx.is_on(plugin.id) and ctx.settings(Manners).gm_confirms


def waiting_objections(ctx: Context, attacker: Character) -> Iterator[str]:
    questions = (prompt.question for prompt in ctx.all(Prompt, of=attacker))
    if any((question.id, question.character) == (CONFIRM, attacker.id) for question in questions):
        yield f"{attacker}'s attack is waiting for the GM."


def ask_confirmation(ctx: Context, attack: Attack) -> Question:
    options = [
        Option(value="yes", label="Roll it", breakdown=attack_check(ctx, attack).breakdown),
        Option(value="no", label="Turn it down"),
    ]
    away = "" if attack.feet is None else f", {distance_in_words(ctx, attack.feet)} away"
    return Question(
        id=CONFIRM,
        title=f"{attack.attacker} attacks {attack.target}",
        text=f"{attack.weapon.name}{away}.",
        fields=[Choice(name="answer", label="Answer", options=options, untick="without"), modifier_field()],
        character=attack.attacker.id,
        gm=True,
    )


def is_confirmed(ctx: Context, attack: Attack, answer: Json) -> bool:
    """Takes in the GM's changes."""
    attack.unconfirmed = False
    attack.modifier += answer["modifier"]
    attack.without += answer["without"]
    if answer["answer"] != "yes":
        ctx.card.say("The GM turns it down", tone="muted", seen_by=attack.attacker.audience(ctx))
    return bool(answer["answer"] == "yes")
