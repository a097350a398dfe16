"""Placing, moving and changing tokens, and keeping them in step with their characters."""

from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Id, Model, Name
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import Scene, is_shown
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.tokens import Token

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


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


@core.command("token.move", "Move a token", who="anyone")
def move_token(ctx: Context, args: Move) -> None:
    token = ctx.owned(Token, args.token)
    check_on_scene(ctx.get(Scene, token.scene), args.x, args.y)
    token.x, token.y = args.x, args.y
    ctx.describe(f"Move {token.name}")


class TokenChange(OneToken):
    name: Name | None = None
    hidden: bool | None = None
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
    """A foe was secret while its last token stood on a scene that is not shown, so it stays secret."""
    if isinstance(entity, Token) and not is_shown(ctx, entity.scene):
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
