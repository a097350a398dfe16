"""A whole table's fate: deleted and recovered, or opened from an archive, and what an export keeps from the GM."""

from collections.abc import Iterator, Mapping

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Json, Model
from dropleaf.engine.registry import DELETION
from dropleaf.engine.secrecy import GM_ONLY, NOBODY, Audience
from dropleaf.tabletop.core import Nothing, catalog_of, core
from dropleaf.tabletop.handouts import PrivateNote
from dropleaf.tabletop.seats import Invite, Seat

KEPT_DAYS = 30
PRIVATE_NOTES = "private_notes"
_FILE_FIELDS = {"upload": "file", "scene": "picture_file", "save_point": "file"}


@core.entity
class Deletion(Entity):
    kind = "deletion"
    undoable = False

    at: int

    def audience(self, ctx: Context) -> Audience:
        return NOBODY


class When(Model):
    at: int


@core.command("table.delete", "Delete the table", who="server", undoable=False)
def delete_table(ctx: Context, args: When) -> None:
    if not ctx.find(Deletion, DELETION):
        ctx.add(Deletion(id=DELETION, at=args.at))


@core.command("table.recover", "Recover the table", who="server", undoable=False)
def recover_table(ctx: Context, args: Nothing) -> None:
    if deletion := ctx.find(Deletion, DELETION):
        ctx.delete(deletion)


class Reopening(Model):
    gm_key: str
    invite_key: str
    keep_links: bool
    plugins: list[str]
    missing: list[str]


@core.command("table.reopen", "Open the table from an archive", who="server", undoable=False)
def reopen_table(ctx: Context, args: Reopening) -> None:
    recover_table(ctx, Nothing())
    if (gm := next((seat for seat in ctx.all(Seat) if seat.gm), None)) is None:
        raise Refusal("That archive has no seat for a GM.", code="bad_file")
    card = ctx.post("This campaign was opened from an archive", seen_by=GM_ONLY)
    if not args.keep_links:
        for seat in ctx.all(Seat):
            seat.keys = []
        for invite in ctx.all(Invite):
            ctx.delete(invite)
        card.say("Old links do not work here. Under People, make each player a new link to their seat.")
    gm.keys.append(args.gm_key)
    ctx.add(Invite(keys=[args.invite_key]))
    if absent := [key for key in args.plugins if key not in catalog_of(ctx).plugins]:
        card.say(f"This server lacks the plugins {', '.join(absent[:50])}. Their data is kept.", tone="warning")
    if args.missing:
        card.say(f"These files were missing: {', '.join(args.missing[:50])}.", tone="warning")


def files_of(entities: Mapping[str, Json]) -> Iterator[tuple[str, str]]:
    """Each file that the table uses, with the name that its GM knows it by."""
    for entity in entities.values():
        if file := entity.get(_FILE_FIELDS.get(entity["kind"], "")):
            yield file, str(entity.get("name", file))


def for_export(fields: Json, seat: str | None) -> Json | None:
    """An entity, or a patch of one, without credentials and without what other seats keep to themselves."""
    if fields.get("kind") == PrivateNote.kind and fields["seat"] != seat:
        return None
    if fields.get("kind") in (Seat.kind, Invite.kind):
        return fields | {"keys": []}
    if fields.get("kind", "character") == "character" and (notes := fields.get(PRIVATE_NOTES)):
        return fields | {PRIVATE_NOTES: {key: text for key, text in notes.items() if key == seat}}
    return fields
