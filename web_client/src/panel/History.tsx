import { useEffect, useState } from "preact/hooks";
import { ask } from "../session/connection";
import { revision, seatName } from "../session/entities";
import { latest } from "../session/messages";
import { undo } from "../table/undo";
import { timeOf } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import type { Past, Recent } from "../wire";
import { Campaign } from "./Campaign";
import { openTrace } from "./tracing";

const [PAGE, MOST] = [50, 1000];
const SETTLE_MS = 400;

/** Every action that the GM can take back, including those that left no card. */
export function History() {
  const [limit, setLimit] = useState(PAGE);
  const [actions, setActions] = useState<Past[]>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    const load = async () => {
      const answer = await ask<Recent>("command", { id: "history", type: "table.history", args: { limit } });
      if (answer.ok) setActions(answer.result.actions);
      setProblem(answer.ok ? undefined : answer.error.message);
    };
    const timer = setTimeout(load, actions ? SETTLE_MS : 0);
    return () => clearTimeout(timer);
  }, [limit, revision.value, latest.value]);
  return (
    <div class="scrolls">
      <Campaign />
      <section class="section" aria-label="What can be undone">
        <h3>What can be undone</h3>
        <Problem text={problem} />
        {actions?.length === 0 && <p class="empty">Nothing has happened yet.</p>}
        <ul class="rows">
          {actions?.map(({ action, label, seat, at }) => (
            <li key={action} class="row">
              <div class="about">
                <span class="title">{label}</span>
                <small>
                  {timeOf(at)} · {seatName(seat)}
                </small>
              </div>
              <IconButton icon="trace" label={`Trace: ${label}`} onClick={() => openTrace(action)} />
              <button type="button" aria-label={`Undo: ${label}`} onClick={() => undo({ action })}>
                Undo
              </button>
            </li>
          ))}
        </ul>
        {actions?.length === limit && limit < MOST && (
          <button type="button" class="quiet" onClick={() => setLimit(Math.min(MOST, limit * 2))}>
            Show earlier
          </button>
        )}
      </section>
    </div>
  );
}
