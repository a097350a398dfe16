"""Seats and invites. The engine only ever meets the hashes of their secrets, and none of this can be undone."""

import unicodedata
from typing import Annotated

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, Named
from dropleaf.engine.errors import Refusal, forbidden
from dropleaf.engine.model import Id, Model, Name
from dropleaf.engine.secrecy import EVERYONE, Audience, Seen
from dropleaf.tabletop.core import core

LONGEST_NAME = 80
_LINKS_PER_SEAT = 20


@core.entity
class Seat(Named):
    kind = "seat"
    undoable = False

    gm: Annotated[bool, Seen.EVERYONE]
    keys: Annotated[list[str], Seen.NOBODY]

    def audience(self, ctx: Context) -> Audience:
        return EVERYONE

    def owners(self, ctx: Context) -> Audience:
        return Audience.of(self.id)


@core.entity
class Invite(Entity):
    kind = "invite"
    undoable = False

    keys: Annotated[list[str], Seen.NOBODY]
    gm: bool = False
    uses: int = 0


@core.reacts
def react_seat_revoked(ctx: Context, seat: Seat) -> None:
    """A seat has been taken from the table."""


class Join(Model):
    invite: str
    name: Name
    key: str


@core.command("seat.join", "Join the table", who="server", undoable=False)
def join(ctx: Context, args: Join) -> Seat:
    invite = next((invite for invite in ctx.all(Invite) if args.invite in invite.keys), None)
    if invite is None:
        raise bad_invite()
    if len(ctx.ids(Seat)) >= ctx.run.limits.seats:
        raise Refusal(f"The table is full ({ctx.run.limits.seats} seats at most).", code="limit")
    invite.uses += 1
    if invite.gm:
        ctx.delete(invite)  # A link that makes a GM is too strong to leave lying about.
    return ctx.add(Seat(name=_unused_name(ctx, args.name), gm=invite.gm, keys=[args.key]))


def bad_invite() -> Refusal:
    return forbidden("That invite does not work. Ask the GM for a new link.")


class NewKey(Model):
    seat: Id | None = None  # Left out: the longest-serving GM.
    key: str


@core.command("seat.add_key", "Make a link to a seat", who="server", undoable=False)
def add_key(ctx: Context, args: NewKey) -> Seat:
    seat = ctx.get(Seat, args.seat) if args.seat else next(seat for seat in ctx.all(Seat) if seat.gm)
    seat.keys.append(args.key)
    if args.seat:
        # Whoever holds the link reads this seat's secrets, even after losing their own, so it is never made in secret.
        ctx.post("The GM made a new link to your seat", seen_by=Audience.of(seat.id, gm=False))
    if len(seat.keys) > _LINKS_PER_SEAT:
        del seat.keys[1]  # The first is the one that the seat joined with.
    return seat


class NewInvite(Model):
    key: str
    gm: bool = False


@core.command("invite.create", "Make an invite", who="server", undoable=False)
def create_invite(ctx: Context, args: NewInvite) -> Invite:
    return ctx.add(Invite(keys=[args.key], gm=args.gm))


class OneInvite(Model):
    invite: Id


@core.command("invite.revoke", "Revoke an invite", undoable=False)
def revoke_invite(ctx: Context, args: OneInvite) -> None:
    ctx.delete(ctx.get(Invite, args.invite))


class OneSeat(Model):
    seat: Id


@core.command("seat.revoke", "Revoke a seat", undoable=False)
def revoke_seat(ctx: Context, args: OneSeat) -> None:
    seat = ctx.get(Seat, args.seat)
    ctx.delete(seat)
    _keep_a_gm(ctx)
    react_seat_revoked(ctx, seat)


class SeatChange(OneSeat):
    name: Name | None = None
    gm: bool | None = None


@core.command("seat.update", "Change a seat", who="anyone", undoable=False)
def update_seat(ctx: Context, args: SeatChange) -> None:
    seat = ctx.get(Seat, args.seat)
    if not ctx.actor.gm and (seat.id != ctx.actor.seat or args.gm is not None):
        raise forbidden("Only the GM can do that.")
    if args.gm is not None:
        seat.gm = args.gm
        _keep_a_gm(ctx)
    seat.name = _unused_name(ctx, args.name or seat.name, seat)


def _keep_a_gm(ctx: Context) -> None:
    if not any(seat.gm for seat in ctx.all(Seat)):
        raise Refusal("A table needs a GM. Make someone else a GM first.")


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing, width or invisible characters."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def _unused_name(ctx: Context, wanted: str, renamed: Seat | None = None) -> str:
    """Whispers go by name, so no two seats share one, and only a GM is called GM."""
    taken = {folded(seat.name) for seat in ctx.all(Seat) if seat is not renamed}
    if not (renamed and renamed.gm):
        taken.add("gm")
    name, count = wanted, 1
    while folded(name) in taken:
        count += 1
        name = f"{wanted[: LONGEST_NAME - len(str(count)) - 1].rstrip()} {count}"
    return name
