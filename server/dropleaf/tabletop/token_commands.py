"""Placing, moving and changing tokens, and keeping them in step with their characters."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Id, Model, Name
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import Coordinate, Scene, is_limited, scene_audience
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.tokens import Token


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


@core.command("token.create", "Add a token")
def create_token(ctx: Context, args: NewToken) -> Token:
    scene = ctx.get(Scene, args.scene)
    character = ctx.get(Character, args.character) if args.character else None
    name = args.name or (character.name if character else None)
    if name is None:
        raise invalid("A token needs a name, or a character.")
    token = place_token(ctx, scene, args, name, character)
    _change(ctx, token, TokenChange(token=token.id, hidden=args.hidden or None, owner=args.owner or token.owner))
    ctx.describe(f"Put {token} on the map")
    return token


def place_token(ctx: Context, scene: Scene, place: Place, name: str, character: Character | None) -> Token:
    if (place.x is None) != (place.y is None):
        raise invalid("A position needs both x and y.")
    x, y = _free_cell(ctx, scene) if place.x is None or place.y is None else (place.x, place.y)
    check_on_scene(scene, x, y)
    token = Token(name=name, scene=scene.id, x=x, y=y)
    if character:
        token.character, token.owner, token.hidden = character.id, character.owner, character.hidden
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
    token = ctx.owned(Token, args.token)
    scene, path = ctx.get(Scene, token.scene), [(token.x, token.y), *((x, y) for x, y in args.via), (args.x, args.y)]
    for x, y in path[1:]:
        check_on_scene(scene, x, y)
    if not ctx.actor.gm and (objections := collect_move_objections(ctx, scene, path)):
        raise Refusal(objections[0], code="blocked")
    token.x, token.y = args.x, args.y
    ctx.describe(f"Move {token.name}")
    react_token_moved(ctx, token)


class TokenChange(OneToken):
    name: Name | None = None
    hidden: bool | None = None
    light_feet: Annotated[int, Field(ge=0, le=10_000)] | None = None
    owner: Annotated[str, Field(max_length=100)] | None = None  # Null or "" gives it back to the GM.


@core.command("token.update", "Change a token")
def update_token(ctx: Context, args: TokenChange) -> None:
    token = ctx.get(Token, args.token)
    _change(ctx, token, args)
    ctx.describe(f"{'Change' if args.hidden is None else 'Hide' if args.hidden else 'Reveal'} {token}")


@core.command("token.delete", "Remove a token")
def delete_token(ctx: Context, args: OneToken) -> None:
    token = ctx.get(Token, args.token)
    ctx.describe(f"Take {token.name} off the map")
    ctx.delete(token)


def check_on_scene(scene: Scene, x: float, y: float) -> None:
    if not (0 <= x <= scene.columns and 0 <= y <= scene.rows):
        raise invalid(f"That is off the scene, which is {scene.columns} by {scene.rows} cells.")


def share(ctx: Context, character: Character) -> None:
    for token in ctx.all(Token, of=character):
        token.name, token.owner, token.hidden = character.name, character.owner, character.hidden


def _change(ctx: Context, token: Token, change: TokenChange) -> None:
    character = ctx.find(Character, token.character)
    subject = character or token
    subject.name = change.name or subject.name
    token.light_feet = token.light_feet if change.light_feet is None else change.light_feet
    if change.hidden is not None:
        subject.hidden = change.hidden
    if "owner" in change.model_fields_set:
        subject.owner = ctx.get(Seat, change.owner).id if change.owner else None
    if character:
        character.party = character.party or character.owner is not None
        share(ctx, character)


def _free_cell(ctx: Context, scene: Scene) -> tuple[float, float]:
    """Hidden tokens take no room, or the gap would show where they are."""
    taken = {(int(token.x), int(token.y)) for token in ctx.all(Token, of=scene) if not token.hidden}
    across, down = scene.columns // 2, scene.rows // 2
    reach = range(-int(len(taken) ** 0.5) - 1, int(len(taken) ** 0.5) + 2)
    for right, below in sorted(((dx, dy) for dy in reach for dx in reach), key=lambda d: d[0] ** 2 + d[1] ** 2):
        x, y = across + right, down + below
        if 0 <= x < scene.columns and 0 <= y < scene.rows and (x, y) not in taken:
            return x + 0.5, y + 0.5
    return across + 0.5, down + 0.5


@core.hook
def react_deleted(ctx: Context, entity: Entity) -> None:
    """A foe was secret while its last token may have been out of sight, so it stays secret."""
    if isinstance(entity, Token) and (is_limited(ctx, entity.scene) or not scene_audience(ctx, entity.scene).everyone):
        character = ctx.find(Character, entity.character)
        if character and not character.party and not ctx.ids(Token, of=character):
            character.hidden = True


@core.hook
def react_scene_resized(ctx: Context, scene: Scene) -> None:
    for token in ctx.all(Token, of=scene):
        if token.x > scene.columns or token.y > scene.rows:
            token.x, token.y = min(token.x, scene.columns - 0.5), min(token.y, scene.rows - 0.5)


@core.hook
def react_seat_revoked(ctx: Context, seat: Seat) -> None:
    owned: list[Token | Character] = [*ctx.all(Token), *ctx.all(Character)]
    for each in owned:
        if each.owner == seat.id:
            each.owner = None
