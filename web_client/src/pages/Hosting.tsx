import { useState } from "preact/hooks";
import { request } from "../session/api";
import { notify } from "../session/notices";
import { seatLink, sitDown } from "../session/route";
import { savedSeats, saveInvite } from "../session/seats";
import { chooseFiles } from "../ui/choosing";
import { confirmFirst, showLink } from "../ui/Modal";
import type { HostPage, SeatLink, TableCreated, TableSummary } from "../wire";
import { entered } from "./Door";

interface Host {
  hostKey: string;
  refresh: () => void;
}

const KEPT_MS = 30 * 86_400_000;

/** What the holder of the host key can do. */
export function Hosting({ hostKey, page: { tables, rulesets }, refresh }: Host & { page: HostPage }) {
  const demos = rulesets.filter(({ demo }) => demo);
  const [chosen, setChosen] = useState(demos[0] ?? rulesets[0]);
  const [busy, setBusy] = useState<string>();

  const open = async (route: string, body: object) => {
    if (busy) return;
    setBusy(route);
    const answer = await request<TableCreated>(route, hostKey, body);
    setBusy(undefined);
    if (!answer.ok) return notify(answer.error.message, "bad");
    saveInvite(answer.result.table, { invite: answer.result.invite });
    sitDown(answer.result.gm_token);
  };
  const make = (name: string, ruleset: string, demo: boolean) => open("tables", { name, ruleset, demo });
  const bringIn = () => chooseFiles(".zip", false, ([file]) => file && open("imports", file));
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
                refresh={refresh}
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
          <button type="submit" aria-busy={busy === "tables"}>
            Make the table
          </button>
          <button type="button" class="quiet" aria-busy={busy === "imports"} onClick={bringIn}>
            {busy === "imports" ? "Importing…" : "Import a campaign"}
          </button>
        </div>
      </form>
      {tables.length > 0 && demo}
    </>
  );
}

function TableRow({ table, game, hostKey, refresh }: Host & { table: TableSummary; game: string }) {
  const { name, online, deleted_at } = table;
  const change = async (path: string, body?: object, method?: "DELETE") => {
    const answer = await request(`tables/${table.table}${path}`, hostKey, body, method);
    if (answer.ok) refresh();
    else notify(answer.error.message, "bad");
  };
  const remove = () =>
    confirmFirst(`Delete ${name}?`, "You can recover it here for 30 days.", "Delete", () =>
      change("", undefined, "DELETE"),
    );
  if (deleted_at) {
    return (
      <li class="row">
        <div class="about">
          <s class="title">{name}</s>
          <small>Deleted. It is kept until {new Date(deleted_at + KEPT_MS).toLocaleDateString()}.</small>
        </div>
        <button type="button" aria-label={`Recover ${name}`} onClick={() => change("/recovery", {})}>
          Recover
        </button>
      </li>
    );
  }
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
      <button type="button" class="quiet" aria-label={`Delete ${name}`} onClick={remove}>
        Delete
      </button>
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
