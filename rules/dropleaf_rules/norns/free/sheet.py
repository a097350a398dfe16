"""FREE on the sheet: ties, other magics and heroquests, taken on and given up."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, JsonValue

from dropleaf import (
    GM_ONLY,
    Button,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Grid,
    Id,
    Model,
    Name,
    Note,
    Nothing,
    Number,
    Option,
    Refusal,
    Row,
    Rows,
    Section,
    Tag,
    Text,
    Widget,
)
from dropleaf_rules.norns.free.budget import (
    LABELS,
    RUNES,
    Label,
    Ties,
    associations_of,
    free_left,
    free_of,
    is_bound,
    plugin,
    require_free,
)

_BOUND = "With no FREE left, it can only react in set patterns, and its traits are locked."


def tie_fields(ctx: Context, ties: Ties) -> list[Choice]:
    runes = [Option(value=rune.id, label=rune.name) for rune in RUNES.at(ctx).values()]
    magics = [Option(value=key, label=label) for key, label in LABELS.items()]
    hint = "1 FREE each. Rune magic comes with its first tie."
    return [
        Choice(name="magics", label="Other magics", options=magics, multiple=True, value=[*ties.magics]),
        Choice(name="runes", label="Rune ties", options=runes, multiple=True, value=[*ties.runes], hint=hint),
    ]


def _held(ctx: Context, character: Character, ties: Ties) -> Iterator[Row]:
    runes = RUNES.at(ctx)
    held: list[tuple[str, str, str]] = [("magic", key, LABELS[key]) for key in ties.magics]
    for key in ties.runes:
        held += [("rune", key, f"Tie to {rune.name}" if (rune := runes.get(key)) else key)]
    for kind, key, title in [*held, *(("quest", quest, f"Heroquest: {quest}") for quest in ties.quests)]:
        button = Button(label="Give up", title=f"Give up {title}", command="norns.give_up", style="danger")
        button.args = {"character": character.id, "kind": kind, "which": key}
        yield Row(id=f"{kind}:{key}", title=title, widgets=[button])


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    ties = ctx.data(character, Ties)
    args: dict[str, JsonValue] = {"character": character.id}
    count = Number(name="associations", label="Runic associations", min=0, max=20, hint="0: it has no free mind.")
    count.value = associations_of(ctx, character)
    fields: list[FormField] = [count, *tie_fields(ctx, ties)]
    edit = Button(label="Set runes and magics", submit="Save", command="norns.set_ties", args=args, fields=fields)
    edit.seen_by = GM_ONLY
    if (free := free_of(ctx, character)) is None:
        yield Section(id="free", title="Free will", order=35, folded=True, widgets=[edit], seen_by=GM_ONLY)
        return
    widgets: list[Widget] = [Figure(label="FREE", breakdown=free)]
    widgets += [Note(text=_BOUND, tone="warning")] if free.total <= 0 else []
    widgets += [Rows(rows=rows)] if (rows := list(_held(ctx, character, ties))) else []
    quest = Button(label="Keep a heroquest", submit="Keep it", command="norns.keep_quest", args=args, seen_by=GM_ONLY)
    quest.fields = [Text(name="name", label="What was won", max_length=80)]
    runes = Button(label="The runes", command="norns.runes", preview=True, look_only=True)
    yield Section(id="free", title="Free will", order=35, widgets=[*widgets, runes, edit, quest])


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    if is_bound(ctx, character):
        yield Tag(text="Bound to set patterns", tone="warning", hint=_BOUND)


@plugin.look("norns.runes", "List the runes", who="anyone")
def list_runes(ctx: Context, args: Nothing) -> Iterator[Widget]:
    rows = [[r.name, r.opposed_by, "Both ways" if r.mutual else "One way"] for r in RUNES.at(ctx).values()]
    yield Grid(label="Runes", columns=["Rune", "Opposite", "Opposed"], rows=rows)


def _announce(ctx: Context, character: Character, title: str) -> None:
    card = ctx.post(title, seen_by=character.owners(ctx))
    if (left := free_left(ctx, character)) is not None:
        card.say(f"FREE is now {left}" if left > 0 else _BOUND, tone="plain" if left > 0 else "warning")


class NewTies(Model):
    character: Id
    associations: Annotated[int, Field(ge=0, le=20)]
    runes: Annotated[list[Id], Field(max_length=50)] = []
    magics: Annotated[list[Label], Field(max_length=3)] = []


@plugin.command("norns.set_ties", "Set runes and magics")
def set_ties(ctx: Context, args: NewTies) -> None:
    character = ctx.get(Character, args.character)
    ties, before = ctx.data(character, Ties), free_left(ctx, character)
    if args.associations != associations_of(ctx, character):
        ties.associations = args.associations
    ties.runes = [RUNES.at(ctx)[key].id for key in dict.fromkeys(args.runes)]
    ties.magics = list(dict.fromkeys(args.magics))
    if (left := free_left(ctx, character)) is not None and left < min(0, before or 0):
        raise Refusal(f"That would overspend the FREE of {character} by {-left}. Give something up first.")
    _announce(ctx, character, f"{character}: runes and magics are changed")


class Quest(Model):
    character: Id
    name: Name


@plugin.command("norns.keep_quest", "Keep a heroquest")
def keep_quest(ctx: Context, args: Quest) -> None:
    character = ctx.get(Character, args.character)
    if args.name in (quests := ctx.data(character, Ties).quests):
        raise Refusal(f"{character} keeps that heroquest already.")
    require_free(ctx, character, "Keeping a heroquest")
    quests.append(args.name)
    _announce(ctx, character, f"{character} keeps a heroquest: {args.name}")


class Renounced(Model):
    character: Id
    kind: Id
    which: Id


@plugin.command("norns.give_up", "Give up a tie, a magic or a heroquest", who="anyone")
def give_up(ctx: Context, args: Renounced) -> None:
    character = ctx.owned(Character, args.character)
    ties = ctx.data(character, Ties)
    row = next((each for each in _held(ctx, character, ties) if each.id == f"{args.kind}:{args.which}"), None)
    if row is None:
        raise Refusal(f"{character} has no such thing to give up.")
    if args.kind == "magic":
        ties.magics = [each for each in ties.magics if each != args.which]
        ties.runes = ties.runes[1:] if args.which == "rune" else ties.runes  # Its own tie goes with it.
    else:
        (ties.runes if args.kind == "rune" else ties.quests).remove(args.which)
    _announce(ctx, character, f"{character} gives up: {row.title}")


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    if (left := free_left(ctx, character)) is not None and left < 0:
        yield f"Its FREE is overspent by {-left}."
    for key in sorted({*ctx.data(character, Ties).runes} - RUNES.at(ctx).keys()):
        yield f'There is no rune called "{key[:40]}".'
