import { credential, tableRequest } from "../session/connection";
import { all, find, isGm, online, seatId } from "../session/entities";
import { notify } from "../session/notices";
import { act } from "../session/outbox";
import { inviteLink, seatLink } from "../session/route";
import { savedInvite, saveInvite } from "../session/seats";
import { classes, counted } from "../ui/format";
import { Menu, MenuItem } from "../ui/Menu";
import { confirmFirst, showLink } from "../ui/Modal";
import { button, text } from "../widgets/build";
import { openForm } from "../widgets/forms";
import type { InviteCreated, Seat, SeatLink } from "../wire";
import { Preferences } from "./Preferences";

/** Players share one link for as long as it stands. A co-GM's works once. */
export async function invite(gm = false): Promise<void> {
  let made = savedInvite(credential.table);
  if (gm || !made || !find("invite", made.id)) {
    const answer = await tableRequest<InviteCreated>("invites", { gm });
    if (!answer.ok) return notify(answer.error.message, "bad");
    made = answer.result;
    if (!gm) saveInvite(credential.table, made);
  }
  const link = inviteLink(credential.table, made.invite);
  if (gm) showLink("Invite a co-GM", "This link works once. Whoever uses it sees every secret of the table.", link);
  else showLink("Invite players", "Send this link to your players. They give a name and are seated.", link);
}

async function personalLink(seat: Seat): Promise<void> {
  const warning = `Whoever opens this link plays as ${seat.name}, so keep it private.`;
  if (seat.id === seatId.value) return showLink("Your personal link", warning, seatLink(credential.token));
  const answer = await tableRequest<SeatLink>(`seats/${seat.id}/links`, {});
  if (answer.ok) showLink(`A link for ${seat.name}`, warning, seatLink(answer.result.token));
  else notify(answer.error.message, "bad");
}

export function People() {
  return (
    <div class="scrolls">
      <section class="section" aria-label="At the table">
        <h3>At the table</h3>
        <ul class="rows">
          {all("seat").map((seat) => (
            <SeatRow key={seat.id} seat={seat} />
          ))}
        </ul>
      </section>
      {isGm.value && <Invites />}
      <Preferences />
    </div>
  );
}

function SeatRow({ seat }: { seat: Seat }) {
  const { id, name, gm } = seat;
  const [isMe, isOnline] = [id === seatId.value, online.value.includes(id)];
  const plays = all("character").flatMap((character) => (character.owner === id ? character.name : []));
  const fields = [text("name", "Name", { value: name })];
  const rename = () => openForm(button("Rename", "seat.update", { args: { seat: id }, fields }));
  const promote = () => act("seat.update", { seat: id, gm: !gm }, `Change ${name}'s seat`);
  const revoke = () =>
    confirmFirst(
      `Remove ${name}?`,
      "Their links stop working, and their characters go to the GM. To keep them out, revoke the invite too.",
      "Remove",
      () => act("seat.revoke", { seat: id }, `Remove ${name}`),
    );
  return (
    <li class="row">
      <span class={classes("presence", isOnline && "online")} />
      <div class="about">
        <span class="title">{isMe ? `${name} (you)` : name}</span>
        <small>{[isOnline ? "Online" : "Away", ...(gm ? ["GM"] : []), ...plays].join(" · ")}</small>
      </div>
      {(isMe || isGm.value) && (
        <Menu label="Seat" name={`Seat of ${name}`}>
          {() => (
            <>
              <MenuItem onClick={() => personalLink(seat)}>
                {isMe ? "Link for another device" : "New link to this seat"}
              </MenuItem>
              <MenuItem onClick={rename}>Rename</MenuItem>
              {isGm.value && (
                <>
                  <MenuItem
                    onClick={() =>
                      gm
                        ? promote()
                        : confirmFirst(`Make ${name} a GM?`, "A GM sees every secret.", "Make a GM", promote)
                    }
                  >
                    {gm ? "Make a player" : "Make a GM"}
                  </MenuItem>
                  <MenuItem onClick={revoke}>Remove from the table</MenuItem>
                </>
              )}
            </>
          )}
        </Menu>
      )}
    </li>
  );
}

function Invites() {
  return (
    <section class="section" aria-label="Invites">
      <h3>Invites</h3>
      <div class="buttons">
        <button type="button" onClick={() => invite()}>
          Invite players
        </button>
        <button type="button" onClick={() => invite(true)}>
          Invite a co-GM
        </button>
      </div>
      <ul class="rows">
        {all("invite").map(({ id, gm, uses = 0 }) => (
          <li key={id} class="row">
            <div class="about">
              <span class="title">{gm ? "A link for a co-GM" : "A link for players"}</span>
              <small>{uses ? `Used ${counted(uses, "time")}` : "Not used yet"}</small>
            </div>
            <button type="button" onClick={() => act("invite.revoke", { invite: id }, "Revoke an invite")}>
              Revoke
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
