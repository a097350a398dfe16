import type { Args } from "../session/api";
import { notify } from "../session/notices";
import { act, send } from "../session/outbox";
import { confirmFirst } from "../ui/Modal";
import type { Undone } from "../wire";

/** With no arguments, the latest action that this seat may undo. */
export async function undo(args: Args = {}): Promise<void> {
  const answer = await send<Undone>("table.undo", args, "Undo");
  if (answer.ok) return notify(`Undone: ${answer.result.label ?? "your last action"}`);
  const { code, message, action, actions } = answer.error;
  if (code === "undo_conflict" && action && Array.isArray(actions)) {
    offerRewind({ ...args, action }, actions as unknown as Undone[]);
  } else if (code !== "already_undone") {
    notify(message, "bad");
  }
}

function offerRewind(args: Args, later: Undone[]): void {
  const text = (
    <>
      <p>Later actions depend on that one. Rewinding undoes these too:</p>
      <ul>
        {later.map(({ action, label }) => (
          <li key={action}>{label}</li>
        ))}
      </ul>
    </>
  );
  confirmFirst("Rewind?", text, "Rewind", () => undo({ ...args, rewind: true }));
}

export async function redo(): Promise<void> {
  const answer = await act<Undone>("table.redo", {}, "Redo");
  if (answer.ok) notify(`Redone: ${answer.result.label ?? "your last action"}`);
}
