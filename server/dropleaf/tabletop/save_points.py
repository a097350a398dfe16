"""Named states that the GM can return to. Seats, chat, private notes, uploads and explored fog stay as they are."""

from typing import Annotated

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Id, Json, Model, Name
from dropleaf.engine.registry import RULES
from dropleaf.engine.secrecy import GM_ONLY, Seen
from dropleaf.engine.state import State
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import catalog_of, core
from dropleaf.tabletop.custody import PRIVATE_NOTES
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.tokens import Token
from dropleaf.tabletop.uploads import UploadedFile

_MOST = 50


@core.entity
class SavePoint(Entity):
    kind = "save_point"
    undoable = False

    name: str
    at: int  # Milliseconds since 1970.
    file: Annotated[str, Seen.NOBODY]


def _is_saved(state: State, entity: Json) -> bool:
    return entity["kind"] not in state.kinds or state.kinds[entity["kind"]].undoable


def saved_entities(state: State) -> dict[str, Json]:
    return {
        key: entity | {PRIVATE_NOTES: {}} if entity["kind"] == Character.kind else entity
        for key, entity in state.entities.items()
        if _is_saved(state, entity)
    }


class NewSavePoint(Model):
    name: Name
    at: int
    file: str


@core.command("save_point.add", "Make a save point", who="server", undoable=False)
def add_save_point(ctx: Context, args: NewSavePoint) -> SavePoint:
    if len(ctx.ids(SavePoint)) >= _MOST:
        raise Refusal(f"A table can have {_MOST} save points at most. Remove one first.", code="limit")
    return ctx.add(SavePoint(**args.model_dump()))


class OneSavePoint(Model):
    save_point: Id


@core.command("save_point.delete", "Remove a save point", undoable=False)
def delete_save_point(ctx: Context, args: OneSavePoint) -> None:
    ctx.delete(ctx.get(SavePoint, args.save_point))


class Return(OneSavePoint):
    entities: dict[str, Json]


@core.command("save_point.return", "Return to a save point", who="server")
def return_to(ctx: Context, args: Return) -> None:
    """It is an action like any other, so it can be undone."""
    point, draft = ctx.get(SavePoint, args.save_point), ctx.run.draft
    now = draft.state.entities
    for key in sorted(now.keys() | args.entities.keys()):
        old, new = now.get(key), args.entities.get(key)
        if old and new and old["kind"] == Character.kind:
            new = new | {PRIVATE_NOTES: old.get(PRIVATE_NOTES, {})}
        is_later_upload = old and not new and old["kind"] == UploadedFile.kind
        if old != new and not is_later_upload and all(_is_saved(draft.state, each) for each in (old, new) if each):
            draft.replace(key, new)
            if isinstance(entity := ctx.find(Entity, key), Character | Token) and not ctx.find(Seat, entity.owner):
                entity.owner = None
    ctx.run.rules = catalog_of(ctx).rules_for(draft.raw(RULES))
    ctx.post(f"The table returns to the save point {point.name}", seen_by=GM_ONLY)
