/** Commands stay here until they are answered. Sent again with the same id, each happens at most once. */
import { computed, signal } from "@preact/signals";
import type { Envelope } from "../wire";
import { type Answer, type Args, refused } from "./api";
import { fits, socket, status, tooLarge } from "./connection";
import { rules, seatId } from "./entities";
import { dismissRefusals, notify, showRefusal } from "./notices";
import { kept, recall, remember } from "./storage";

interface Letter {
  envelope: Envelope;
  label: string;
  /** It met an outage or a reload, so its sender is told what became of it. */
  delayed?: boolean;
}

export interface DiceWanted {
  id: string;
  roll: string;
  sides: number[];
}

const TRY_AGAIN = ["busy", "store_unavailable"];
const RETRY_MS = 2000;

export const outbox = signal<Letter[]>([]);
/** Why the server is not taking commands, while some wait to be sent again. */
export const stalled = signal<string>();
export const diceWanted = signal<DiceWanted[]>([]);
export const realDice = kept("device", "real-dice", false);
export const realDiceAllowed = computed(() => rules.value?.plugins.real_dice?.on ?? false);

const waiting = new Map<string, (answer: Answer) => void>();
let storageKey: string | undefined;

export const newId = () =>
  crypto.getRandomValues(new BigUint64Array(2)).reduce((id, part) => id + part.toString(36), "");
const letterOf = (id: string) => outbox.value.find(({ envelope }) => envelope.id === id);

function keep(letters: Letter[]): void {
  outbox.value = letters;
  if (storageKey) remember("tab", storageKey, letters);
}

/** `label` names the command if its fate has to be told later. The caller shows a refusal. */
export function send<T = Args>(type: string, args: Args, label: string): Promise<Answer<T>> {
  const envelope: Envelope = { id: newId(), type, args };
  if (realDice.value && realDiceAllowed.value) envelope.dice = [];
  if (!fits(envelope)) return Promise.resolve(tooLarge());
  const letter = { envelope, label, delayed: status.value !== "live" };
  keep([...outbox.value, letter]);
  post(letter);
  return new Promise((resolve) => waiting.set(envelope.id, resolve as (answer: Answer) => void));
}

/** Sends, and shows a refusal as a notice. */
export async function act<T = Args>(type: string, args: Args, label: string): Promise<Answer<T>> {
  const answer = await send<T>(type, args, label);
  if (!answer.ok && answer.error.code !== "cancelled") showRefusal(answer.error.message);
  return answer;
}

function post(letter: Letter): void {
  if (status.peek() !== "live") return;
  const { id } = letter.envelope;
  socket.emit("command", letter.envelope, (answer: Answer) => {
    if (!letterOf(id)) return;
    if (!answer.ok && answer.error.code === "dice_wanted") {
      const wanted = { id, roll: String(answer.error.roll), sides: answer.error.sides as number[] };
      diceWanted.value = [...diceWanted.value.filter((other) => other.id !== id), wanted];
    } else if (!answer.ok && TRY_AGAIN.includes(answer.error.code)) {
      // The store may have taken it before it went away, so only the same id is safe to try.
      letter.delayed = true;
      stalled.value = answer.error.message;
      setTimeout(() => letterOf(id) && post(letter), RETRY_MS);
    } else {
      settle(letter, answer);
    }
  });
}

function settle(letter: Letter, answer: Answer): void {
  const { id } = letter.envelope;
  const resolve = waiting.get(id);
  waiting.delete(id);
  stalled.value = undefined;
  keep(outbox.value.filter((other) => other !== letter));
  if (answer.ok && !letter.delayed) dismissRefusals();
  if (answer.ok && letter.delayed) notify(`${letter.label}: done.`);
  if (!answer.ok && !resolve) notify(`${letter.label}: not done. ${answer.error.message}`, "bad");
  resolve?.(answer);
}

/** With no faces, the command is given up. */
export function giveDice({ id }: DiceWanted, faces?: number[]): void {
  const letter = letterOf(id);
  diceWanted.value = diceWanted.value.filter((other) => other.id !== id);
  if (!letter) return;
  if (faces) {
    letter.envelope.dice = [...(letter.envelope.dice ?? []), ...faces];
    keep([...outbox.value]);
    post(letter);
  } else {
    settle(letter, refused("cancelled", "Nothing was rolled."));
  }
}

status.subscribe((now) => {
  if (now !== "live") return;
  if (!storageKey) {
    storageKey = `outbox:${location.hash}:${seatId.peek()}`;
    outbox.value = recall<Letter[]>("tab", storageKey, []);
  }
  for (const letter of outbox.peek()) {
    letter.delayed = true;
    post(letter);
  }
});
