import { useState } from "preact/hooks";
import { request } from "../session/api";
import { notify } from "../session/notices";
import { seatLink, sitDown } from "../session/route";
import { savedSeats, saveInvite } from "../session/seats";
import { showLink } from "../ui/Modal";
import type { HostPage, SeatLink, TableCreated, TableSummary } from "../wire";
import { entered } from "./Door";

/** What the holder of the host key can do. */
export function Hosting({ hostKey, page: { tables, rulesets } }: { hostKey: string; page: HostPage }) {
  const demos = rulesets.filter(({ demo }) => demo);
  const [chosen, setChosen] = useState(demos[0] ?? rulesets[0]);
  const [busy, setBusy] = useState(false);

  const make = async (name: string, ruleset: string, demo: boolean) => {
    if (busy) return;
    setBusy(true);
    const answer = await request<TableCreated>("tables", hostKey, { name, ruleset, demo });
    setBusy(false);
    if (!answer.ok) return notify(answer.error.message, "bad");
    saveInvite(answer.result.table, { invite: answer.result.invite });
    sitDown(answer.result.gm_token);
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    void make(entered(event, "name"), entered(event, "ruleset"), false);
  };

  const demo = demos.length > 0 && (
    <section class="card stack demo" aria-label="Demo">
      <h2>Trouble at the crossroads</h2>
      <p>A demo with a map, a party and some foes, ready to fight. Pick a game to try it with:</p>
      <div class="buttons">
        {demos.map(({ id, title }, index) => (
          <button
            key={id}
            type="button"
            class={index === 0 && tables.length === 0 ? "primary" : ""}
            onClick={() => make(`${title} demo`, id, true)}
          >
            {title}
          </button>
        ))}
      </div>
    </section>
  );

  return (
    <>
      {tables.length === 0 ? (
        demo
      ) : (
        <section class="card" aria-label="Tables">
          <h2>Tables on this server</h2>
          <ul class="rows">
            {tables.map((table) => (
              <TableRow
                key={table.table}
                table={table}
                game={rulesets.find(({ id }) => id === table.ruleset)?.title ?? table.ruleset}
                hostKey={hostKey}
              />
            ))}
          </ul>
        </section>
      )}
      <form class="card stack" aria-label="New table" onSubmit={submit}>
        <h2>A table of your own</h2>
        <div class="field">
          <label for="name">Name</label>
          <input id="name" name="name" required maxLength={80} autocomplete="off" />
        </div>
        <div class="field">
          <label for="ruleset">Game</label>
          <select
            id="ruleset"
            name="ruleset"
            value={chosen?.id}
            onChange={(event) => setChosen(rulesets[event.currentTarget.selectedIndex])}
          >
            {rulesets.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
          <small>{chosen?.description}</small>
        </div>
        <div class="buttons">
          <button type="submit" aria-busy={busy}>
            Make the table
          </button>
        </div>
      </form>
      {tables.length > 0 && demo}
    </>
  );
}

function TableRow({ table, game, hostKey }: { table: TableSummary; game: string; hostKey: string }) {
  const { name, online } = table;
  const recover = async (then: (token: string) => void) => {
    const answer = await request<SeatLink>(`tables/${table.table}/gm-links`, hostKey, {});
    if (answer.ok) then(answer.result.token);
    else notify(answer.error.message, "bad");
  };
  const show = (token: string) =>
    showLink(
      `A GM link for ${name}`,
      "Whoever opens this link is the table's GM, so keep it private.",
      seatLink(token),
    );
  const saved = savedSeats(table.table).find((seat) => seat.gm);
  return (
    <li class="row">
      <div class="about">
        <span class="title">{name}</span>
        <small>{game + (online ? ` · ${online} online` : "")}</small>
      </div>
      <button type="button" class="quiet" aria-label={`GM link for ${name}`} onClick={() => recover(show)}>
        GM link
      </button>
      <button
        type="button"
        aria-label={`Open ${name}`}
        onClick={() => (saved ? sitDown(saved.token) : recover(sitDown))}
      >
        Open
      </button>
    </li>
  );
}
