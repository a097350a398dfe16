"""Making, handing over, editing and deleting characters."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Data, Link, links
from dropleaf.engine.errors import Refusal, forbidden, invalid
from dropleaf.engine.model import Id, Model, Name, Prose, explain
from dropleaf.engine.registry import Sample
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import catalog_of, core
from dropleaf.tabletop.edits import Edit
from dropleaf.tabletop.scenes import Scene
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.token_commands import Place, place_token, share
from dropleaf.tabletop.tokens import Token

NOTE_CHARACTERS = 20_000
_CHARACTERS_PER_PLAYER = 50


@dataclass(frozen=True, slots=True)
class Arrival:
    character: Character
    sample: str | None  # The ready-made character it was built from.
    source: Literal["new", "built", "file", "copy"] = "new"  # "built": filled in by a rule.


@core.reacts
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    """A character has been made: blank, ready-made, from a file or as a copy. It may not be `ready` yet."""


@core.reacts
def react_character_ready(ctx: Context, character: Character) -> None:
    """A character enters play. Start its pay days and birthdays here."""


def arrive(ctx: Context, arrival: Arrival) -> None:
    react_character_created(ctx, arrival)
    if arrival.character.ready:
        react_character_ready(ctx, arrival.character)


def make_ready(ctx: Context, character: Character) -> None:
    character.ready = True
    react_character_ready(ctx, character)


class NewCharacter(Place):
    name: Name | None = None
    owner: Id | None = None
    hidden: bool = False
    scene: Id | None = None  # Also puts a token there.


class NewSample(NewCharacter):
    sample: Id | None = None


def new_character(ctx: Context, args: NewCharacter, name: str) -> Character:
    """Nobody has heard of it yet: fill it in, then call `arrive`. A player's is their own."""
    owner = ctx.get(Seat, args.owner).id if args.owner else None
    if not ctx.actor.gm:
        if args.hidden or args.scene or owner not in (None, ctx.actor.seat):
            raise forbidden("Only the GM can hide, place or hand out a character.")
        if sum(character.owner == ctx.actor.seat for character in ctx.all(Character)) >= _CHARACTERS_PER_PLAYER:
            raise Refusal(f"A player can have {_CHARACTERS_PER_PLAYER} characters at most.", code="limit")
        owner = ctx.actor.seat
    character = ctx.add(Character(name=name, owner=owner, party=owner is not None, hidden=args.hidden))
    if args.scene:
        place_token(ctx, ctx.seen(Scene, args.scene), args, name, character)
    ctx.describe(f"Add {name}")
    return character


def add_character(ctx: Context, args: NewCharacter, sample: Sample | None = None) -> Character:
    character = new_character(ctx, args, args.name or numbered(ctx, sample.name if sample else "New character"))
    if sample:
        ctx.run.watchdog.call(sample.plugin, f"the sample {sample.id}", sample.build, ctx, character)
    arrive(ctx, Arrival(character, sample.id if sample else None))
    return character


@core.command("character.create", "Add a character", who="anyone")
def create_character(ctx: Context, args: NewCharacter) -> Character:
    return add_character(ctx, args)


@core.command("character.sample", "Add a ready-made character")
def create_sample(ctx: Context, args: NewSample) -> Character:
    samples = ctx.run.rules.samples
    if args.sample is not None and args.sample not in samples:
        raise invalid(f"The ready-made characters here are: {', '.join(samples) or 'none'}.")
    sample = samples[args.sample] if args.sample else next(iter(samples.values()), None)
    character = add_character(ctx, args, sample)
    if args.sample and sample and not sample.foe:
        character.party = True
    return character


class OneCharacter(Model):
    character: Id


@core.command("character.claim", "Take a character", who="anyone")
def claim_character(ctx: Context, args: OneCharacter) -> None:
    character = ctx.seen(Character, args.character)
    if not character.party or character.owner not in (None, ctx.actor.seat):
        raise Refusal(f"{character} is not free to take.")
    character.owner = ctx.actor.seat
    ctx.run.sealed = True  # The sheet has been seen.
    ctx.describe(f"Take {character}")
    share(ctx, character)


@core.command("character.approve", "Approve a character")
def approve_character(ctx: Context, args: OneCharacter) -> None:
    character = ctx.get(Character, args.character)
    if character.ready:
        raise Refusal(f"{character} is already in play.")
    ctx.post(f"{character} joins the game", seen_by=character.audience(ctx))
    make_ready(ctx, character)


def wipe_character(ctx: Context, character: Character, *, keep: type[Data]) -> None:
    """Takes it back to a name, notes and tokens, with one plugin's data."""
    for kind in ctx.run.installed.kinds.values():
        for part in ctx.all(kind, of=character) if kind is not Token and Link.PART_OF in links(kind).values() else ():
            ctx.delete(part)
    for plugin in catalog_of(ctx).plugins.values():
        if (model := plugin.data_models.get(Character.kind)) and model is not keep:
            ctx.data(character, model).__dict__.update(model().__dict__)


@core.command("character.delete", "Delete a character", who="anyone")
def delete_character(ctx: Context, args: OneCharacter) -> None:
    character = ctx.owned(Character, args.character)
    ctx.describe(f"Delete {character.name}")
    ctx.delete(character)


class CharacterEdit(Edit[str | bool]):
    character: Id
    field: Literal["name", "owner", "hidden", "party", "notes", "gm_notes", "private_notes"]


_NOTE: TypeAdapter[str] = TypeAdapter(Annotated[Prose, Field(max_length=NOTE_CHARACTERS)])
_SWITCH: TypeAdapter[bool] = TypeAdapter(bool)
_READERS: dict[str, TypeAdapter[str] | TypeAdapter[bool]] = {
    "name": TypeAdapter(Name),
    "hidden": _SWITCH,
    "party": _SWITCH,
}


@core.command("character.edit", "Edit a character", who="anyone")
def edit_character(ctx: Context, args: CharacterEdit) -> None:
    character = ctx.owned(Character, args.character)
    if args.field not in ("name", "notes", "private_notes") and not ctx.actor.gm:
        raise forbidden("Only the GM can change that.")
    try:
        args.value = _READERS.get(args.field, _NOTE).validate_python(args.value, strict=True)
    except ValidationError as error:
        raise invalid(f"Could not read that: {args.field} {explain(error)}.") from None
    if args.field == "private_notes":
        seat = ctx.actor.seat or ""
        if seat != character.owner:
            raise forbidden("Private notes belong to the character's player.")
        character.private_notes[seat] = str(args.replacing(character.private_notes.get(seat, "")))
    elif args.field == "owner":
        seat = str(args.replacing(character.owner or ""))
        character.owner = ctx.get(Seat, seat).id if seat else None
        character.party = character.party or bool(seat)
    else:
        setattr(character, args.field, args.replacing(getattr(character, args.field)))
    ctx.describe(f"Edit {character}: {args.field.replace('_', ' ')}")
    share(ctx, character)


def numbered(ctx: Context, name: str, *, avoid: str = "") -> str:
    """Hidden namesakes are not counted, or "Bandit 3" would give away a second."""
    taken = {avoid, *(other.name for other in ctx.all(Character) if not other.hidden)}
    return next(n for n in (name, *(f"{name} {count}" for count in range(2, len(taken) + 3))) if n not in taken)
