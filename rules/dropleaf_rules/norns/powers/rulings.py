"""Where the book leaves an effect to the GM: the table does the sums, asks, and carries out the answer."""

from collections.abc import Iterator
from typing import Literal

from dropleaf import Character, Choice, Context, FormField, Json, Model, Number, Option, Question, Text, target_field
from dropleaf_plugins.combat import round_seconds
from dropleaf_plugins.magic import Casting, Working
from dropleaf_rules.norns.powers.plugin import powers

Outcome = Literal["note", "damage", "heal", "modifier", "daze", "none"]

_KEY = "norns_ruling"
_MOST = 1_000_000
_OUTCOMES: dict[Outcome, str] = {
    "note": "Record it",
    "damage": "Damage",
    "heal": "Healing",
    "modifier": "A modifier",
    "daze": "Stunned",
    "none": "No effect",
}


class Matter(Model):
    text: str
    points: int
    rounds: int
    armour: bool
    likely: Outcome


def leave_to_gm(
    casting: Casting, text: str, points: int = 0, *, rounds: int = 0, armour: bool = True, likely: Outcome = "note"
) -> None:
    """Call it by the "touch" step. The GM is asked for each target, and the answer is added to what the spell does."""
    matter = Matter(text=text, points=min(_MOST, points), rounds=min(_MOST, rounds), armour=armour, likely=likely)
    casting.notes[_KEY] = matter.to_json()


def _matter(casting: Casting) -> Matter | None:
    return Matter.model_validate(casting.notes[_KEY]) if casting.step == "resist" and _KEY in casting.notes else None


@powers.hook
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterator[Question]:
    if (matter := _matter(casting)) is None or (target := ctx.find(Character, casting.target)) is None:
        return
    outcomes = [Option(value=key, label=_OUTCOMES[key]) for key in dict.fromkeys([matter.likely, *_OUTCOMES])]
    fields: list[FormField] = [
        Choice(name="outcome", label="Outcome", options=outcomes),
        Text(name="words", label="What happens", hint="The caster reads this."),
        Number(name="points", label="Points", value=matter.points, hint="A penalty is negative."),
        Number(name="rounds", label="Lasts, in rounds", value=matter.rounds, min=0),
        target_field(ctx).model_copy(update={"label": "A modifier applies to"}),
    ]
    title = f"{casting.caster(ctx)}: {casting.spell.name} on {target}"
    yield Question(id=_KEY, title=title, text=matter.text, fields=fields, character=target.id, gm=True)


@powers.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if (matter := _matter(casting)) is None or _KEY not in casting.answers or casting.stopped:
        return
    answer: Json = casting.answers[_KEY]
    spell, points, outcome = casting.spell, answer["points"], answer["outcome"]
    words = " ".join("".join(each if each.isprintable() else " " for each in answer["words"]).split())
    said = words or ("it has no effect" if outcome == "none" else "it takes effect")
    ctx.card.say(f"The GM rules: {said}", seen_by=casting.caster(ctx).owners(ctx))
    lasting = {
        "modifier": Working(does="modifier", subject=answer["target"][:80], amount=points),
        "daze": Working(does="condition", subject="stunned"),
        "note": Working(does="mark", subject=_KEY, amount=points),
    }
    if outcome == "none":
        casting.stopped = True
    elif outcome in ("damage", "heal"):
        spell.workings.append(Working(does=outcome, amount=abs(points), armour=matter.armour))
    elif outcome != "note" or answer["rounds"]:
        spell.seconds = spell.seconds or min(10**10, max(1, answer["rounds"]) * round_seconds(ctx))
        spell.workings.append(lasting[outcome])
