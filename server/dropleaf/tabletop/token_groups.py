"""Commands on several tokens at once. Each is one step to undo, and is refused whole if any part of it is."""

from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.model import Id, Model
from dropleaf.tabletop.character_files import Copies, duplicate_character
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import Coordinate, Scene, nearest_on_scene
from dropleaf.tabletop.token_commands import TokenChange, Walk, change_token, move_token
from dropleaf.tabletop.tokens import Token

_MOST = 500
_MOST_COPIES = 50  # Each may be a whole character.


class Walks(Model):
    moves: Annotated[list[Walk], Field(min_length=1, max_length=_MOST)]


@core.command("token.move_many", "Move tokens", who="anyone")
def move_tokens(ctx: Context, args: Walks) -> None:
    for move in args.moves:
        move_token(ctx, move)
    ctx.describe(f"Move {_counted(len(args.moves))}")


class TokenChanges(Model):
    changes: Annotated[list[TokenChange], Field(min_length=1, max_length=_MOST)]


@core.command("token.update_many", "Change tokens")
def update_tokens(ctx: Context, args: TokenChanges) -> None:
    for change in args.changes:
        change_token(ctx, change)
    ctx.describe(f"Change {_counted(len(args.changes))}")


class SomeTokens(Model):
    tokens: Annotated[list[Id], Field(min_length=1, max_length=_MOST)]


@core.command("token.delete_many", "Remove tokens")
def delete_tokens(ctx: Context, args: SomeTokens) -> None:
    tokens = [ctx.get(Token, key) for key in dict.fromkeys(args.tokens)]
    for token in tokens:
        ctx.delete(token)
    ctx.describe(f"Take {_counted(len(tokens))} off the map")


class Copying(Model):
    tokens: Annotated[list[Id], Field(min_length=1, max_length=_MOST_COPIES)]
    scene: Id | None = None  # Left out: each stays on its own.
    dx: Coordinate = 1
    dy: Coordinate = 0


class Copied(Model):
    ids: list[str]


@core.command("token.copy", "Copy tokens")
def copy_tokens(ctx: Context, args: Copying) -> Copied:
    copies = []
    for token in [ctx.get(Token, key) for key in dict.fromkeys(args.tokens)]:
        scene, copy = ctx.get(Scene, args.scene or token.scene), _twin(ctx, token)
        copy.scene, (copy.x, copy.y) = scene.id, nearest_on_scene(scene, token.x + args.dx, token.y + args.dy)
        for name in ("art", "size", "facing", "light_feet"):
            setattr(copy, name, getattr(token, name))
        copies.append(copy.id)
    ctx.describe(f"Copy {_counted(len(copies))}")
    return Copied(ids=copies)


def _twin(ctx: Context, token: Token) -> Token:
    """A copy of a foe has wounds of its own. A copy of a player character's token is still that character."""
    character = ctx.find(Character, token.character)
    if character and not character.party:
        return ctx.all(Token, of=duplicate_character(ctx, Copies(character=character.id)))[0]
    return ctx.add(token.model_copy(update={"id": "", "locked": False}))


def _counted(count: int) -> str:
    return "a token" if count == 1 else f"{count} tokens"
