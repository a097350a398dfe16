/** The socket. Joining and reconnecting are the same: a snapshot replaces all that we knew. */
import { batch, signal } from "@preact/signals";
import { io } from "socket.io-client";
import type { Envelope, Message, Presence } from "../wire";
import { type Answer, type Refusal, refused, request } from "./api";
import { applyChanges, type Changes, online, replaceEntities, seatId } from "./entities";
import { replaceMessages, takeMessages } from "./messages";
import { forgetSeat, tableOf } from "./seats";

interface Snapshot {
  seat: string;
  entities: Changes;
  messages: Message[];
}

export interface Update {
  changes?: Changes;
  messages?: Message[];
}

/** The server closes a connection that sends more, without a word. */
export const MESSAGE_BYTES = 256 * 1024;
const FRAMING_BYTES = 200;
const RETRY_MS = 2000;

export const status = signal<"joining" | "live" | "lost" | "refused" | "deleted">("joining");
export const credential = { token: "", table: "" };

export const socket = io({
  path: new URL("socket.io", location.href).pathname,
  transports: ["websocket"],
  autoConnect: false,
  reconnectionDelay: 300,
  reconnectionDelayMax: 3000,
  auth: (give) => give({ token: credential.token }),
});

export function connect(token: string): void {
  Object.assign(credential, { token, table: tableOf(token) });
  socket.connect();
}

socket.on("snapshot", (snapshot: Snapshot) =>
  batch(() => {
    seatId.value = snapshot.seat;
    replaceEntities(snapshot.entities);
    replaceMessages(snapshot.messages);
    status.value = "live";
  }),
);

socket.on("update", (update: Update) =>
  batch(() => {
    if (update.changes) applyChanges(update.changes);
    if (update.messages) takeMessages(update.messages);
  }),
);

socket.on("presence", (presence: Presence) => {
  online.value = presence.online;
});

socket.on("disconnect", (reason) => {
  status.value = "lost";
  // Asking again tells us whether the seat is gone.
  if (reason === "io server disconnect") socket.connect();
});

// A page that is kept for the Back button would keep its socket, and its seat would seem to be online.
addEventListener("pagehide", ({ persisted }) => persisted && socket.disconnect());
addEventListener("pageshow", ({ persisted }) => persisted && credential.token && socket.connect());

socket.on("connect_error", (error: Error & { data?: Refusal }) => {
  if (error.data?.code === "unauthorized") {
    forgetSeat(credential.token);
    status.value = "refused";
    return;
  }
  // A deleted table can come back, so its link is kept, and tried again.
  status.value = error.data?.code === "deleted" ? "deleted" : "lost";
  if (!socket.active) setTimeout(() => socket.connect(), RETRY_MS);
});

export const fits = (payload: unknown) => new Blob([JSON.stringify(payload)]).size <= MESSAGE_BYTES - FRAMING_BYTES;
export const tooLarge = () => refused("limit", `That is too large to send (${MESSAGE_BYTES / 1024} KiB at most).`);

/** A question that changes nothing, so it is not kept in the outbox. */
export async function ask<T>(event: "preview" | "command", envelope: Partial<Envelope>): Promise<Answer<T>> {
  const away = refused("unreachable", "This cannot be shown until the connection is back.");
  if (!fits(envelope)) return tooLarge();
  if (status.peek() !== "live") return away;
  return socket.emitWithAck(event, envelope).catch(() => away);
}

/** An HTTP request about this table, as this seat. */
export const tableRequest = <T>(path: string, body?: object | string) =>
  request<T>(`tables/${credential.table}/${path}`, credential.token, body);
