/** Changes typed into sheets. They are kept apart from the inputs, so no redraw, change of tab or reload loses one. */
import { credential } from "../session/connection";
import { notify } from "../session/notices";
import { send } from "../session/outbox";
import { kept } from "../session/storage";
import type { Call, Json } from "../wire";

interface Draft {
  value: Json;
  /** The value that the person started from. */
  was?: Json;
  settled?: boolean;
  /** Why it was not saved. The input then shows the table's value, with this draft beside it. */
  problem?: string;
}

const drafts = kept<Record<string, Draft | undefined>>("tab", "drafts", {});
const saving = new Set<string>();

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** Text that was `typed` is kept whatever the refusal; other values only when someone else got there first. */
export function editing(call: Call, label: string, current: Json | undefined, typed = false) {
  const key = JSON.stringify([credential.table, call]);
  const read = () => drafts.peek()[key];
  const write = (draft?: Draft) => {
    drafts.value = { ...drafts.peek(), [key]: draft };
  };

  /** One at a time: quick clicks on a stepper add up while the first is on its way. */
  async function save(): Promise<void> {
    const draft = read();
    if (!draft || draft.problem || saving.has(key)) return;
    const { value, was } = draft;
    if (same(value, was)) return write();
    saving.add(key);
    const answer = await send(call.command, { ...call.args, value, ...(was === undefined ? {} : { was }) }, label);
    saving.delete(key);
    const since = read() ?? draft;
    if (answer.ok) {
      write(same(since.value, value) ? undefined : { ...since, was: value });
      if (since.settled) await save();
      return;
    }
    const { code, message } = answer.error;
    const worthKeeping = code === "edit_conflict" || (typed && value !== "");
    write(worthKeeping ? { ...since, problem: message } : undefined);
    notify(`${label}: ${message}`, "bad");
  }

  const draft = drafts.value[key];
  return {
    value: draft && !draft.problem ? draft.value : current,
    unsaved: draft?.problem ? draft : undefined,
    save,
    discard: () => write(),
    change(value: Json | undefined, settled: boolean): void {
      const earlier = read();
      const typing = earlier && !earlier.problem;
      if (value === undefined || (!typing && same(value, current))) return;
      write({ value, was: typing ? earlier.was : current, settled });
      if (settled) void save();
    },
  };
}
