import { useEffect, useState } from "preact/hooks";
import { request } from "../session/api";
import { sitDown } from "../session/route";
import { savedSeats } from "../session/seats";
import { recall, remember } from "../session/storage";
import { Problem } from "../ui/Notices";
import type { HostPage } from "../wire";
import { Door, entered } from "./Door";
import { Hosting } from "./Hosting";

export function HomePage() {
  const [host, setHost] = useState<{ key: string; page: HostPage }>();
  const [problem, setProblem] = useState<string>();
  const [checking, setChecking] = useState(true);

  const signIn = async (key: string) => {
    const answer = key ? await request<HostPage>("tables", key) : undefined;
    setChecking(false);
    setProblem(answer?.ok ? undefined : answer?.error.message);
    if (answer?.ok) setHost({ key, page: answer.result });
    if (answer?.ok || answer?.error.code === "unauthorized") remember("device", "host", answer.ok ? key : undefined);
  };
  const saved = recall("device", "host", "");
  useEffect(() => {
    if (saved || checking) void signIn(saved);
  }, [saved]);

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    void signIn(entered(event, "key"));
  };

  return (
    <Door title="Dropleaf">
      <p class="motto">A tabletop that does the sums, keeps the secrets and undoes anything.</p>
      {host && <Hosting hostKey={host.key} page={host.page} refresh={() => signIn(host.key)} />}
      <Seats />
      {!host && !checking && (
        <form class="card field" onSubmit={submit}>
          <label for="key">Host key</label>
          <div class="joined">
            <input id="key" name="key" type="password" required />
            <button type="submit" class="primary">
              Open
            </button>
          </div>
          <small>
            It ends the link that the server prints as it starts. Players need only an invite from their GM.
          </small>
          <Problem text={problem} />
        </form>
      )}
    </Door>
  );
}

function Seats() {
  const seats = savedSeats().filter((seat) => seat.name);
  return seats.length === 0 ? null : (
    <section class="card" aria-label="Your seats">
      <h2>Your seats</h2>
      <ul class="rows">
        {seats.map(({ token, tableName, name }) => (
          <li key={token} class="row">
            <div class="about">
              <span class="title">{tableName}</span>
              <small>As {name}</small>
            </div>
            <button type="button" aria-label={`Sit down at ${tableName} as ${name}`} onClick={() => sitDown(token)}>
              Sit down
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
