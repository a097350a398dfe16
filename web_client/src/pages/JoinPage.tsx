import { useEffect, useState } from "preact/hooks";
import { request } from "../session/api";
import { sitDown } from "../session/route";
import { savedSeats } from "../session/seats";
import { recall } from "../session/storage";
import { Problem } from "../ui/Notices";
import type { SeatLink } from "../wire";
import { Door, entered } from "./Door";

export function JoinPage({ table }: { table: string }) {
  const invite = recall("tab", `invite:${table}`, "");
  const path = `tables/${encodeURIComponent(table)}`;
  const [name, setName] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const [busy, setBusy] = useState(false);
  const seats = savedSeats(table);

  useEffect(() => {
    if (!invite) return setProblem("That invite is cut short. Ask the GM for the whole link.");
    void request<{ name: string }>(`${path}/invite`, invite).then((answer) =>
      answer.ok ? setName(answer.result.name) : setProblem(answer.error.message),
    );
  }, [path, invite]);

  const join = async (event: SubmitEvent) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    const answer = await request<SeatLink>(`${path}/seats`, undefined, { invite, name: entered(event, "name") });
    setBusy(false);
    if (answer.ok) sitDown(answer.result.token);
    else setProblem(answer.error.message);
  };

  return (
    <Door title={name ?? "Dropleaf"}>
      {seats.map((seat) => (
        <button key={seat.token} type="button" class={seat.gm ? "" : "primary"} onClick={() => sitDown(seat.token)}>
          Carry on as {seat.name ?? "before"}
        </button>
      ))}
      {name && (
        <form class="card field" onSubmit={join}>
          <label for="name">{seats.length > 0 ? "Or take a new seat. Your name" : "Your name"}</label>
          <div class="joined">
            <input id="name" name="name" ref={focusOnce} required maxLength={80} autocomplete="nickname" />
            <button type="submit" class="primary" aria-busy={busy}>
              Join
            </button>
          </div>
          <small>There is no account to make. This browser remembers your seat.</small>
        </form>
      )}
      <Problem text={problem} />
    </Door>
  );
}

const focusOnce = (input: HTMLInputElement | null) => input?.focus();
