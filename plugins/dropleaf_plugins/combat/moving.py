"""How far a fighter may move in its turn. The GM's moves are never stopped."""

from collections.abc import Iterator

from dropleaf import Character, Context, Refusal, Token
from dropleaf_plugins.combat.encounter import distance_in_words, feet_moved
from dropleaf_plugins.combat.plugin import plugin


@plugin.decides
def decide_farthest_move(ctx: Context, character: Character) -> int | None:
    """Feet from where a fighter's turn began. With no answer, there is no limit."""


def move_objections(ctx: Context, character: Character) -> Iterator[str]:
    feet = feet_moved(ctx, character)
    if feet and (most := decide_farthest_move(ctx, character)) is not None and feet > most:
        moved, allowed = distance_in_words(ctx, feet), distance_in_words(ctx, most)
        yield f"That is {moved}, and {character} can move {allowed} this round."


@plugin.hook
def react_token_moved(ctx: Context, token: Token) -> None:
    character = None if ctx.actor.gm else ctx.find(Character, token.character)
    for objection in move_objections(ctx, character) if character else ():
        raise Refusal(f"{objection} The GM can move further.")
