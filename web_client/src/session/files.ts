/** Pictures and sounds. They need the seat's credential, so they are fetched here and shown as blobs. */
import { type Signal, signal } from "@preact/signals";
import { credential, status } from "./connection";

export const fileAddress = (path: string) => `api/tables/${credential.table}/${path}`;
export const authorization = () => `Bearer ${credential.token}`;

/** Nothing if it could not be fetched. */
export async function fetchFile(path: string, signal?: AbortSignal): Promise<Blob | undefined> {
  try {
    const response = await fetch(fileAddress(path), { headers: { Authorization: authorization() }, signal });
    return response.ok ? await response.blob() : undefined;
  } catch {
    return undefined;
  }
}

const uploads = new Map<string, Signal<string | undefined>>();

/** Nothing until it has arrived. One that failed is tried again after a reconnection, or when it is next drawn. */
export function uploadUrl(id: string): string | undefined {
  if (uploads.has(id) || status.value !== "live") return uploads.get(id)?.value;
  const url = signal<string>();
  uploads.set(id, url);
  void fetchFile(`uploads/${id}`).then((blob) => {
    if (blob) url.value = URL.createObjectURL(blob);
    else uploads.delete(id);
  });
  return url.value;
}

export function saveFile(filename: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
