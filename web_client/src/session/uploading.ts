/** Sending the GM's files, with progress. */
import { signal } from "@preact/signals";
import type { Entities } from "../wire";
import { type Answer, refused } from "./api";
import { authorization, fileAddress } from "./files";

export interface Transfer {
  name: string;
  /** From 0 to 1. At 1, the server is reading it. */
  share: number;
  /** Why it failed. It stays until it is closed. */
  problem?: string;
  close: () => void;
}

export const PICTURES = ".png,.jpg,.jpeg,.webp";
export const transfers = signal<Transfer[]>([]);

export async function sendFile<T>(route: string, query: Record<string, string>, file: File): Promise<T | undefined> {
  // Of the ways to send, only this one reports progress.
  const request = new XMLHttpRequest();
  const others = () => transfers.value.filter((each) => each.close !== close);
  const close = () => {
    request.abort();
    transfers.value = others();
  };
  const update = (change: Partial<Transfer>) => {
    transfers.value = transfers.value.map((each) => (each.close === close ? { ...each, ...change } : each));
  };
  transfers.value = [...transfers.value.filter((each) => !each.problem), { name: file.name, share: 0, close }];
  request.upload.addEventListener("progress", ({ loaded, total }) => update({ share: loaded / (total || 1) }));
  request.open("POST", fileAddress(`${route}?${new URLSearchParams({ ...query, filename: file.name })}`));
  request.setRequestHeader("Authorization", authorization());
  request.responseType = "json";
  await new Promise((ended) => {
    request.addEventListener("loadend", ended);
    request.send(file);
  });
  const answer = answerOf<T>(request);
  if (answer.ok) close();
  else update({ problem: answer.error.message });
  return answer.ok ? answer.result : undefined;
}

function answerOf<T>({ status, response }: XMLHttpRequest): Answer<T> {
  if (status >= 200 && status < 300 && response) return { ok: true, result: response };
  if (response?.error) return refused(response.error.code, response.error.message);
  if (status === 413) return refused("too_large", "It is too large for this server's proxy. Export it smaller.");
  return refused("unreachable", "The connection dropped on the way. Try again when it is back.");
}

/** The new upload's id. */
export const upload = async (use: NonNullable<Entities["upload"]["use"]>, file: File) =>
  (await sendFile<{ id: string }>("uploads", { use }, file))?.id;
