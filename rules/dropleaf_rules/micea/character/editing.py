"""The GM's hand on a character's scores."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Edit,
    Id,
    Model,
    Name,
    Number,
    Option,
    Refusal,
    Row,
    Rows,
    Search,
    Section,
    Text,
    Widget,
    search_button,
)
from dropleaf_rules.micea.book import book
from dropleaf_rules.micea.character.creature import MOST_SCORE, Creature, creature_of, react_micea_changed
from dropleaf_rules.micea.character.formulas import PAIR_TOTAL
from dropleaf_rules.micea.character.skills import skills
from dropleaf_rules.micea.tables import ATTRIBUTES, CLANS, RACES, RELIGIONS, STANDINGS, TRAITS
from dropleaf_rules.micea.tables.character import Clan, Influence

Group = Literal["attributes", "skills", "traits", "passions"]
Origin = Literal["race", "clan", "standing", "religion"]

_RANGES: dict[Group, tuple[int, int]] = {
    "attributes": (1, MOST_SCORE),
    "skills": (0, MOST_SCORE),
    "traits": (1, PAIR_TOTAL - 1),
    "passions": (0, MOST_SCORE),
}
_MOST_PASSIONS = 50


def origins(ctx: Context) -> dict[Origin, Mapping[str, Influence | Clan]]:
    return {"race": RACES.at(ctx), "clan": CLANS.at(ctx), "standing": STANDINGS.at(ctx), "religion": RELIGIONS.at(ctx)}


def editing_section(ctx: Context, character: Character) -> Section:
    groups = [group.capitalize() for group in _RANGES]
    widgets: list[Widget] = [
        search_button("Change scores", "micea.scores", {"character": character.id}, groups=groups),
        Button(
            label="Add a passion",
            submit="Add",
            command="micea.set_score",
            args={"character": character.id, "group": "passions"},
            fields=[Text(name="key", label="Passion", max_length=80), Number(label="Level", value=10, min=0)],
        ),
    ]
    for origin, rows in origins(ctx).items():
        options = [Option(value=row.id, label=row.name) for row in rows.values()]
        edit = Call(command="micea.set_origin", args={"character": character.id, "origin": origin})
        value = getattr(creature_of(ctx, character), origin)
        widgets.append(Choice(label=f"Change the {origin}", options=options, value=value, edit=edit))
    return Section(id="editing", title="Change by hand", order=80, folded=True, widgets=widgets, seen_by=GM_ONLY)


def _scores(ctx: Context, creature: Creature, group: Group) -> dict[str, tuple[str, int]]:
    """The name and the value of each, by id."""
    if group == "attributes":
        return {key: (f"{row.name}, before race", creature.bought(key)) for key, row in ATTRIBUTES.at(ctx).items()}
    if group == "skills":
        return {key: (skill.name, creature.skills.get(key, 0)) for key, skill in skills(ctx).items()}
    if group == "traits":
        return {key: (pair.name, creature.left_trait(key)) for key, pair in TRAITS.at(ctx).items()}
    return {name: (name, value) for name, value in creature.passions.items()}


class ScoreSearch(Search):
    character: Id


@book.look("micea.scores", "Look through a character's scores")
def browse(ctx: Context, args: ScoreSearch) -> Iterator[Widget]:
    creature, rows = creature_of(ctx, ctx.get(Character, args.character)), []
    for group, (least, most) in _RANGES.items():
        for key, (name, value) in _scores(ctx, creature, group).items():
            if args.finds(group.capitalize(), name):
                edit = Call(command="micea.set_score", args={"character": args.character, "group": group, "key": key})
                number = Number(label="Level", value=value, min=least, max=most, edit=edit)
                rows.append(Row(id=f"{group}:{key}", title=name, widgets=[number]))
    yield Rows(rows=rows, empty="Nothing matches.")


class OneCharacter(Model):
    character: Id


class NewScore(Edit[Annotated[int, Field(ge=0)]], OneCharacter):
    group: Group
    key: Name


@book.command("micea.set_score", "Change a score")
def set_score(ctx: Context, args: NewScore) -> None:
    character = ctx.get(Character, args.character)
    creature, (least, most) = creature_of(ctx, character), _RANGES[args.group]
    known = _scores(ctx, creature, args.group)
    if args.key not in known and args.group != "passions":
        raise Refusal(f'There is nothing called "{args.key}" among the {args.group}.', code="invalid")
    if args.key not in known and len(known) >= _MOST_PASSIONS:
        raise Refusal(f"A character can have {_MOST_PASSIONS} passions at most.", code="limit")
    name, old = known.get(args.key, (args.key, 0))
    if not least <= (new := args.replacing(old)) <= most:
        raise Refusal(f"{name} must be from {least} to {most}.", code="invalid")
    stored: dict[str, int] = getattr(creature, args.group)
    stored[args.key] = new
    if args.group == "skills" and not new:
        del stored[args.key]
    _changed(ctx, character, f"{name} set by hand, {old} → {new}")


class NewOrigin(Edit[Id], OneCharacter):
    origin: Origin


@book.command("micea.set_origin", "Change a race, clan or religion")
def set_origin(ctx: Context, args: NewOrigin) -> None:
    character = ctx.get(Character, args.character)
    creature = creature_of(ctx, character)
    row = origins(ctx)[args.origin][args.replacing(getattr(creature, args.origin))]
    setattr(creature, args.origin, row.id)
    _changed(ctx, character, f"{args.origin} set by hand to {row.name}")


def _changed(ctx: Context, character: Character, news: str) -> None:
    ctx.post(f"{character}: {news}", seen_by=character.owners(ctx))
    react_micea_changed(ctx, character)
