"""Casting at a target that the caster cannot see."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, FormField, Option, Question, Text, Toggle
from dropleaf_plugins.magic import Casting
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.casting import UNSIGHTED
from dropleaf_rules.mystic.magic.inventing import typed
from dropleaf_rules.mystic.magic.plugin import magic_option
from dropleaf_rules.mystic.magic.terms import DESPERATE, DIRECT

plugin = magic_option(
    "blind_casting", "Casting blind", "A spell can seek an unseen target at −20, and fails if it is out of range."
)

_SOUGHT = "sought"


@plugin.hook
def collect_casting_options(art: str) -> Iterator[FormField]:
    if art in (DIRECT, DESPERATE):
        yield Toggle(name="blind", label="The target is out of sight", hint="−20.", advanced=True)
        hint = "For one who is not in the list. The GM says who fits."
        yield Text(name=_SOUGHT, label="Describe an unseen target", hint=hint, advanced=True)


@plugin.hook
def react_quoted(ctx: Context, casting: Casting) -> None:
    quote, sought = casting.quote, typed(casting.text(_SOUGHT))
    if "blind" not in casting.options or not (quote.objections.pop(UNSIGHTED, None) or casting.flag("blind") or sought):
        return
    quote.unseen = True
    quote.chance.append(formulas.line("Cast blind", formulas.BLIND))
    quote.remarks.append("It fails if the target is beyond the range that you buy.")
    if answer := casting.answers.get(_SOUGHT):
        found = ctx.find(Character, str(answer["target"]))
        casting.targets = [found.id] if found and found.ready else []
    elif bool(sought) == bool(casting.targets):
        quote.objections[_SOUGHT] = "Either choose the unseen target, or describe it."


@plugin.hook
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterator[Question]:
    if casting.step == "declare" and (sought := typed(casting.text(_SOUGHT))):
        nobody = Option(value="", label="Nobody")
        yield Question(
            id=_SOUGHT,
            title=f"{casting.caster(ctx)} casts {casting.spell.name} blind",
            text=f"Who fits this? {sought}",
            fields=[Choice(name="target", label="Target", options=[nobody], source="characters")],
            character=casting.character,
            gm=True,
        )
