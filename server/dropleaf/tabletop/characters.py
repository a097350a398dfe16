"""Characters, and the hooks through which plugins fill their sheets."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated

from dropleaf.dice import DiceError
from dropleaf.engine.context import Context
from dropleaf.engine.entity import Named
from dropleaf.engine.errors import PluginFault, Refusal, invalid
from dropleaf.engine.model import Model
from dropleaf.engine.modifiers import Attribute
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience, Part, Secret, Seen
from dropleaf.engine.widgets import Button, Meter, Section, Tag
from dropleaf.tabletop.core import core
from dropleaf.tabletop.sections import by_id, drawn, each_plugins
from dropleaf.tabletop.tokens import Token, token_audience


class CharacterView(Model):
    status: list[Meter | Tag]
    actions: list[Button]
    sheet: dict[str, Section]


@core.entity
class Character(Named):
    kind = "character"

    owner: Annotated[str | None, Seen.EVERYONE] = None
    party: Annotated[bool, Seen.EVERYONE] = False  # A player character, whether or not anyone has taken it yet.
    hidden: Annotated[bool, Seen.OWNERS] = False
    ready: Annotated[bool, Seen.EVERYONE] = True  # False while it is being made: it neither acts nor ages.
    notes: Annotated[str, Seen.NOBODY] = ""  # All three reach their readers on the sheet.
    gm_notes: Annotated[str, Seen.NOBODY] = ""
    private_notes: Annotated[dict[str, str], Seen.NOBODY] = {}  # By seat, so a new owner does not inherit them.

    def audience(self, ctx: Context) -> Audience:
        """A foe with tokens is known only to those who see one of them."""
        if self.hidden:
            return self.owners(ctx)
        tokens = [] if self.party else ctx.ids(Token, of=self)
        return reduce(or_, (token_audience(ctx, token) for token in tokens), self.owners(ctx)) if tokens else EVERYONE

    def owners(self, ctx: Context) -> Audience:
        return Audience.of(self.owner) if self.owner else GM_ONLY

    def insiders(self, ctx: Context) -> Audience:
        """Who sees its health and the sums behind its rolls: all who see a player character, or a foe's owners."""
        return self.audience(ctx) if self.party else self.owners(ctx)

    def derive(self, ctx: Context) -> CharacterView:
        unready: list[Meter | Tag] = [Tag(text="Not in play yet", seen_by=EVERYONE)]
        status = collect_status(ctx, self) if self.ready else unready
        actions = collect_actions(ctx, self) if self.ready else []
        show_by_default(status, self.insiders(ctx))
        show_by_default(actions, self.owners(ctx))
        return CharacterView(status=status, actions=actions, sheet={})

    def parts(self, ctx: Context) -> dict[str, dict[str, Part]]:
        if (instead := decide_sheet(ctx, self)) is not None:
            return {"sheet": by_id(drawn(instead, self.owners(ctx)))}

        def draw(plugin: str) -> list[Part]:
            ctx.get(Character, self.id)  # The hook is handed it, and so has read it.
            return drawn(collect_sheet.of_plugin(plugin, ctx, self), self.owners(ctx))

        return {"sheet": each_plugins(ctx, self.id, collect_sheet.plugins(ctx), draw)}


def check_sheets(ctx: Context, characters: Iterable[Character], complaint: str) -> None:
    """Refuses data that fits its models but not the rules, such as a race that the game lacks."""
    for character in characters:
        try:
            character.derive(ctx)
            character.parts(ctx)
        except (Refusal, DiceError) as error:
            raise invalid(f"{complaint} the sheet of {character.name}. {error}") from None
        except PluginFault as fault:
            raise invalid(f"{complaint} the sheet of {character.name}, in {fault.plugin}: {fault.problem}") from None


def show_by_default(parts: Iterable[Secret], audience: Audience) -> None:
    for part in parts:
        part.seen_by = part.seen_by or audience


@core.collects
def collect_sheet(ctx: Context, character: Character) -> Iterable[Section]:
    """Sections of a character's sheet. Its owners see them, unless `seen_by` says otherwise."""
    return ()


@core.decides
def decide_sheet(ctx: Context, character: Character) -> list[Section] | None:
    """Sections to show in place of the whole sheet, as while a character is being made."""


@core.collects
def collect_status(ctx: Context, character: Character) -> Iterable[Meter | Tag]:
    """What shows beside a character's name and on its token. Its insiders see them, unless `seen_by` says otherwise."""
    return ()


@core.collects
def collect_actions(ctx: Context, character: Character) -> Iterable[Button]:
    """What its owners are offered when a character is selected."""
    return ()


@core.collects
def collect_attributes(ctx: Context, character: Character) -> Iterable[Attribute]:
    """What `@name` can stand for in a roll made as this character. Its owners can read them all."""
    return ()


def attributes_of(ctx: Context, character: Character) -> dict[str, int | str]:
    return {attribute.name: attribute.value for attribute in collect_attributes(ctx, character)}
