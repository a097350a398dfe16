"""New spells: a player's proposal, the GM's ruling on it, and the spell that comes of the two."""

import re
from collections.abc import Iterator

from pydantic import TypeAdapter

from dropleaf import Character, Choice, Context, FormField, Json, Model, Number, Option, Prose, Question, Text, Toggle
from dropleaf_plugins import experience
from dropleaf_plugins.magic import Casting, Quote
from dropleaf_rules.mystic.magic.formulas import Invention
from dropleaf_rules.mystic.magic.lore import FOREIGN, SPELLS, SpellRow
from dropleaf_rules.mystic.magic.mages import Known, Learned, mage_of, place_of, spells_of, traditions_of
from dropleaf_rules.mystic.magic.terms import quote_spell, spell_options

RULING = "invention"
_METHODS: dict[Invention, str] = {"design": "A new spell", "modify": "A variant of one", "stack": "Several as one"}
_USUAL_COST = 5
_MOST_COST = 1000
_MOST_WORKINGS = 20
_PROSE: TypeAdapter[str] = TypeAdapter(Prose)


def typed(value: object) -> str:
    """What a person typed into a form, as one line of plain text."""
    return " ".join(_PROSE.validate_python(value if isinstance(value, str) else "").split())


def own_id(name: str) -> str:
    return "own:" + re.sub(r"\W+", "_", name.casefold())[:70]


def can_afford(ctx: Context, character: Character, cost: int) -> bool:
    return not ctx.is_on(experience.plugin.id) or experience.experience_of(ctx, character).balance >= cost


class Proposal(Model):
    method: Invention
    name: str
    text: str
    parts: list[str]  # The spells that it starts from.

    @classmethod
    def read(cls, values: Json) -> "Proposal":
        method: Invention = values.get("method", "design")
        parts = [] if method == "design" else values.get("parts", [])
        return cls(
            method=method, name=typed(values.get("name")) or "New spell", text=typed(values["text"]), parts=parts
        )

    def sources(self, ctx: Context, character: Character) -> list[Learned]:
        spells = spells_of(ctx, character)
        return [spells[key] for key in self.parts if key in spells]

    def objections(self, ctx: Context, character: Character) -> Iterator[str]:
        rows = [each.row for each in self.sources(ctx, character)]
        if own_id(self.name) in mage_of(ctx, character).spells:
            yield f"{character} already has a spell called {self.name}."
        if self.method == "modify" and len(rows) != 1:
            yield "Choose the one spell to vary."
        if self.method == "stack" and len(rows) < 2:
            yield "Choose two or more spells to stack."
        if sum(1 + len(row.also) for row in rows) > _MOST_WORKINGS or sum(row.base_cost for row in rows) > _MOST_COST:
            yield "That is too much for one spell."
        for one, other in ((a, b) for a in rows for b in rows if a.opposite == b.id):
            yield f"{one.name} and {other.name} are opposites, and cannot be stacked."


def description_field() -> Text:
    return Text(name="text", label="What it should do", multiline=True, max_length=500)


def proposal_fields(spells: dict[str, Learned]) -> list[FormField]:
    hint = "For a variant or a stack."
    return [
        Choice(name="method", label="Kind", options=[Option(value=key, label=text) for key, text in _METHODS.items()]),
        Text(name="name", label="Name", max_length=60),
        description_field(),
        Choice(name="parts", label="Made from", options=spell_options(spells), multiple=True, hint=hint),
    ]


def ruling_question(ctx: Context, character: Character, proposal: Proposal, doing: str, *more: FormField) -> Question:
    sources = [each.row for each in proposal.sources(ctx, character)]
    answers = [Option(value="allow", label="Allow it"), Option(value="refuse", label="Refuse")]
    fields: list[FormField] = [Choice(name="answer", label="Answer", options=answers)]
    if proposal.method != "stack":
        cost = sources[0].base_cost if sources else _USUAL_COST
        same = Option(value="", label=f"As {sources[0].name}" if sources else "I rule on it each time")
        likes = [same, *(Option(value=row.id, label=f"As {row.name}") for row in SPELLS.at(ctx).values())]
        fields += [
            Number(name="base_cost", label="Base cost", value=cost, min=1, max=_MOST_COST),
            Choice(name="like", label="It works", options=likes),
            Number(name="amount", label="Add to its damage, healing or modifier", min=-1000, max=1000, advanced=True),
        ]
    if proposal.method == "design":
        fields.append(Toggle(name="hostile", label="Harmful", hint="If you rule on it each time.", advanced=True))
        if held := traditions_of(ctx, character):
            options = [Option(value=each.id, label=each.name) for each in (*held, FOREIGN)]
            fields.append(Choice(name="tradition", label="Tradition", options=options))
    made_from = f" From {' and '.join(row.name for row in sources)}." if sources else ""
    return Question(
        id=RULING,
        title=f"{character} {doing} {proposal.name}",
        text=f"{_METHODS[proposal.method]}.{made_from} {proposal.text}".strip(),
        fields=[*fields, *more],
        character=character.id,
        gm=True,
    )


def invented(ctx: Context, character: Character, proposal: Proposal, ruling: Json) -> Learned:
    """With no ruling yet, it is a sketch to show a chance for."""
    sources = proposal.sources(ctx, character)
    rows = [each.row for each in sources]
    if sources:
        homes = sorted({each.known.tradition for each in sources}, key=lambda key: (place_of(ctx, character, key), key))
    else:
        homes = [ruling.get("tradition", next(iter(mage_of(ctx, character).traditions), FOREIGN.id))]
    blank = SpellRow(id="", name=proposal.name, base_cost=1, lasting=True, hostile=ruling.get("hostile", False))
    row = SPELLS.at(ctx).get(ruling.get("like", "")) or next(iter(rows), blank)
    workings = [working for each in (rows if proposal.method == "stack" else [row]) for working in each.workings()]
    for working in workings[:1]:
        working.amount = max(-1_000_000, min(1_000_000, working.amount + ruling.get("amount", 0)))
    changes: Json = {"base_cost": ruling.get("base_cost", row.base_cost)}
    if proposal.method == "stack" and rows:
        changes = {
            "base_cost": min(_MOST_COST, sum(each.base_cost for each in rows)),
            "rank_limit": max(each.rank_limit for each in rows),
            **{name: any(getattr(each, name) for each in rows) for name in ("hostile", "lasting")},
            **{name: all(getattr(each, name) for each in rows) for name in ("ranged", "many")},
        }
    names = {"id": own_id(proposal.name), "name": proposal.name, "text": proposal.text}
    row = row.doing(workings[:_MOST_WORKINGS], **changes, **names, traditions=[key for key in homes if key])
    return Learned(row, Known(tradition=homes[-1]))


def quote_invention(ctx: Context, casting: Casting, proposal: Proposal) -> Quote:
    """For a spell that is made up as it is cast."""
    ruling: Json = casting.answers.get(RULING, {})
    spell = invented(ctx, casting.caster(ctx), proposal, ruling)
    quote = quote_spell(ctx, casting, spell.row, spell.known)
    quote.priced = bool(ruling) or proposal.method == "stack"
    if ruling:  # The caster chose these before the GM said what kind of spell it is.
        for key in ("range", "duration", "targets"):
            quote.objections.pop(key, None)
    return quote


def heed_refusal(ctx: Context, casting: Casting) -> None:
    if casting.step == "declare" and casting.answers.get(RULING, {}).get("answer") == "refuse":
        casting.stop(ctx, "The GM does not allow it.")
