/** The part of the log that is loaded, oldest first. */
import { batch, signal } from "@preact/signals";
import type { Message } from "../wire";

export const PAGE = 100;
let room = 3 * PAGE;

export const messages = signal<Message[]>([]);
export const hasOlder = signal(false);
/** The message that last arrived or grew while we were watching. */
export const latest = signal<Message>();
/** Set while the Log tab shows a search. */
export const logSearch = signal<string>();

export function replaceMessages(page: Message[]): void {
  messages.value = page;
  hasOlder.value = page.length >= PAGE;
  latest.value = undefined;
}

export function addOlder(page: Message[]): void {
  const known = new Set(messages.value.map(({ id }) => id));
  room += page.length;
  messages.value = [...page.filter(({ id }) => !known.has(id)), ...messages.value];
  hasOlder.value = page.length >= PAGE;
}

export function takeMessages(arrived: Message[]): void {
  const byId = new Map(messages.value.map((message) => [message.id, message]));
  const oldest = hasOlder.value ? (messages.value[0]?.seq ?? 0) : 0;
  for (const message of arrived) {
    if (message.deleted) byId.delete(message.id);
    else if (message.seq >= oldest) byId.set(message.id, message);
  }
  batch(() => {
    hasOlder.value ||= byId.size > room;
    messages.value = [...byId.values()].sort((a, b) => a.seq - b.seq).slice(-room);
    latest.value = arrived.findLast((message) => !message.deleted);
  });
}
