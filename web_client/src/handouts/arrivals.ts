/** Tells a player of each handout that is new to them. */
import { computed, effect } from "@preact/signals";
import { credential } from "../session/connection";
import { all, isGm, seatId } from "../session/entities";
import { notify } from "../session/notices";
import { kept } from "../session/storage";

const read = kept<string[]>("device", "read-handouts", []);
const mark = (id: string) => `${credential.table}:${seatId.value}:${id}`;
let known: string[] | undefined;

export const unreadHandouts = computed(() =>
  isGm.value ? [] : all("handout").filter(({ id }) => !read.value.includes(mark(id))),
);

export function markRead(id: string): void {
  if (!read.peek().includes(mark(id))) read.value = [...read.peek(), mark(id)];
}

effect(() => {
  if (!seatId.value) return;
  const fresh = all("handout").filter(({ id }) => known && !known.includes(id) && !isGm.value);
  known = all("handout").map(({ id }) => id);
  for (const { title } of fresh) notify(`A handout for you: ${title}`);
});
