"""Placing, moving and changing tokens, and keeping them in step with their characters."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Id, Model, Name
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import (
    HEX_STEP,
    TABLE,
    Coordinate,
    Scene,
    TableInfo,
    centre_of,
    check_on_scene,
    is_limited,
    nearest_on_scene,
    scene_audience,
    things_on,
)
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.tokens import Token
from dropleaf.tabletop.uploads import picture_id

TokenSize = Annotated[float, Field(ge=0.25, le=30)]
_ELBOW_ROOM = 0.75  # Cells.
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


class Place(Model):
    """Left out, it is a free cell near the middle."""

    x: Coordinate | None = None
    y: Coordinate | None = None


class NewToken(Place):
    scene: Id
    name: Name | None = None
    hidden: bool = False
    owner: Id | None = None
    character: Id | None = None
    art: Id | None = None
    size: TokenSize | None = None


@core.command("token.create", "Add a token")
def create_token(ctx: Context, args: NewToken) -> Token:
    scene = ctx.get(Scene, args.scene)
    character = ctx.get(Character, args.character) if args.character else None
    name = args.name or (character.name if character else None)
    if name is None:
        raise invalid("A token needs a name, or a character.")
    token = place_token(ctx, scene, args, name, character)
    owner, art = args.owner or token.owner, args.art or token.art
    change_token(ctx, TokenChange(token=token.id, hidden=args.hidden or None, owner=owner, art=art, size=args.size))
    ctx.describe(f"Put {token} on the map")
    return token


def place_token(ctx: Context, scene: Scene, place: Place, name: str, character: Character | None) -> Token:
    if (place.x is None) != (place.y is None):
        raise invalid("A position needs both x and y.")
    is_players = bool((character and character.party) or (isinstance(place, NewToken) and place.owner))
    x, y = _free_cell(ctx, scene, is_players) if place.x is None or place.y is None else (place.x, place.y)
    check_on_scene(scene, x, y)
    token = Token(name=name, scene=scene.id, x=x, y=y)
    if character:
        token.character, token.owner, token.hidden = character.id, character.owner, character.hidden
        for other in ctx.all(Token, of=character)[-1:]:
            token.art, token.size = other.art, other.size
    return ctx.add(token)


class OneToken(Model):
    token: Id


class Move(OneToken):
    x: Coordinate
    y: Coordinate


class Walk(Move):
    via: Annotated[list[Annotated[list[Coordinate], Field(min_length=2, max_length=2)]], Field(max_length=200)] = []


@core.collects
def collect_move_objections(ctx: Context, scene: Scene, path: Sequence[tuple[float, float]]) -> Iterable[str]:
    """Why a player's token cannot go this way. The GM's moves are never stopped."""
    return ()


@core.reacts
def react_token_moved(ctx: Context, token: Token) -> None:
    """A token stands in its new place. Raising a `Refusal` turns the move down."""


@core.command("token.move", "Move a token", who="anyone")
def move_token(ctx: Context, args: Walk) -> None:
    token = movable(ctx, args.token)
    scene, path = ctx.get(Scene, token.scene), [(token.x, token.y), *((x, y) for x, y in args.via), (args.x, args.y)]
    for x, y in path[1:]:
        check_on_scene(scene, x, y)
    if not ctx.actor.gm and (objections := collect_move_objections(ctx, scene, path)):
        raise Refusal(objections[0], code="blocked")
    token.x, token.y = args.x, args.y
    ctx.describe(f"Move {token.name}")
    react_token_moved(ctx, token)


def movable(ctx: Context, token_id: str) -> Token:
    token = ctx.owned(Token, token_id)
    if token.locked and not ctx.actor.gm:
        raise Refusal("The GM has locked that token.")
    return token


class Turn(OneToken):
    facing: Annotated[float, Field(ge=-360, le=360)] | None = None


@core.command("token.turn", "Turn a token", who="anyone")
def turn_token(ctx: Context, args: Turn) -> None:
    token = movable(ctx, args.token)
    token.facing = None if args.facing is None else args.facing % 360
    ctx.describe(f"Turn {token.name}")


class TokenChange(OneToken):
    name: Name | None = None
    hidden: bool | None = None
    light_feet: Annotated[int, Field(ge=0, le=10_000)] | None = None
    owner: Annotated[str, Field(max_length=100)] | None = None  # Null or "" gives it back to the GM.
    art: Annotated[str, Field(max_length=100)] | None = None  # Null or "" removes it.
    size: TokenSize | None = None
    locked: bool | None = None


@core.command("token.update", "Change a token")
def update_token(ctx: Context, args: TokenChange) -> None:
    token = change_token(ctx, args)
    ctx.describe(f"{'Change' if args.hidden is None else 'Hide' if args.hidden else 'Reveal'} {token}")


@core.command("token.delete", "Remove a token")
def delete_token(ctx: Context, args: OneToken) -> None:
    token = ctx.get(Token, args.token)
    ctx.describe(f"Take {token.name} off the map")
    ctx.delete(token)


def share(ctx: Context, character: Character) -> None:
    for token in ctx.all(Token, of=character):
        token.name, token.owner, token.hidden = character.name, character.owner, character.hidden


def change_token(ctx: Context, change: TokenChange) -> Token:
    token = ctx.get(Token, change.token)
    character = ctx.find(Character, token.character)
    subject = character or token
    subject.name = change.name or subject.name
    for name, value in change.model_dump(include={"light_feet", "size", "locked"}, exclude_none=True).items():
        setattr(token, name, value)
    if "art" in change.model_fields_set:
        token.art = picture_id(ctx, change.art) if change.art else None
    if change.hidden is not None:
        subject.hidden = change.hidden
    if "owner" in change.model_fields_set:
        subject.owner = ctx.get(Seat, change.owner).id if change.owner else None
    if character:
        character.party = character.party or character.owner is not None
        share(ctx, character)
    return token


def _free_cell(ctx: Context, scene: Scene, is_players: bool) -> tuple[float, float]:
    """Hidden tokens take no room, or the gap would show where they are."""
    tokens = [token for token in ctx.all(Token, of=scene) if not token.hidden]
    # In the middle of a walled map, a player's token would open their eyes on a room that they have not reached.
    party = [(t.x, t.y) for t in tokens if t.owner] if is_players and scene.vision else []
    x, y = party[-1] if party else (scene.columns / 2, scene.rows / 2)
    column = int(x / (HEX_STEP if scene.grid == "hex_flat" else 1))
    row = int(y / (HEX_STEP if scene.grid == "hex_pointy" else 1))
    reach = range(-int(len(tokens) ** 0.5) - 2, int(len(tokens) ** 0.5) + 3)
    taken: dict[tuple[int, int], list[Token]] = {}
    for token in tokens:
        taken.setdefault((int(token.x), int(token.y)), []).append(token)
    for right, below in sorted(((dx, dy) for dy in reach for dx in reach), key=lambda d: d[0] ** 2 + d[1] ** 2):
        spot = centre_of(scene, column + right, row + below)
        if not (0 < spot[0] < scene.columns and 0 < spot[1] < scene.rows):
            continue
        near = (t for dx, dy in _AROUND for t in taken.get((int(spot[0]) + dx, int(spot[1]) + dy), ()))
        is_taken = any(math.dist(spot, (token.x, token.y)) < _ELBOW_ROOM for token in near)
        if not is_taken and not (party and collect_move_objections(ctx, scene, [(x, y), spot])):
            return spot
    return x, y


@core.hook
def react_deleted(ctx: Context, entity: Entity) -> None:
    """A foe was secret while its last token may have been out of sight, so it stays secret."""
    if isinstance(entity, Token) and (is_limited(ctx, entity.scene) or not scene_audience(ctx, entity.scene).everyone):
        character = ctx.find(Character, entity.character)
        if character and not character.party and not ctx.ids(Token, of=character):
            character.hidden = True


@core.hook
def react_scene_resized(ctx: Context, scene: Scene) -> None:
    for thing in things_on(ctx, scene):
        thing.x, thing.y = nearest_on_scene(scene, thing.x, thing.y)


@core.hook
def react_seat_revoked(ctx: Context, seat: Seat) -> None:
    ctx.get(TableInfo, TABLE).elsewhere.pop(seat.id, None)
    owned: list[Token | Character] = [*ctx.all(Token), *ctx.all(Character)]
    for each in owned:
        if each.owner == seat.id:
            each.owner = None
