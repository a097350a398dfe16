/** The HTTP API, and the one shape that every answer has. */
import type { Json } from "../wire";

export type Args = Record<string, Json>;

export interface Refusal {
  code: string;
  message: string;
  [detail: string]: Json;
}

export type Answer<T = Args> = { ok: true; result: T } | { ok: false; error: Refusal };

export const refused = (code: string, message: string): Answer<never> => ({ ok: false, error: { code, message } });

/** With a body it is a POST, or a PUT if that is plain text. */
export async function request<T>(
  path: string,
  credential?: string,
  body?: object | string,
  method?: "DELETE",
): Promise<Answer<T>> {
  try {
    const response = await fetch(`api/${path}`, {
      method: method ?? (typeof body === "string" ? "PUT" : body ? "POST" : "GET"),
      headers: credential ? { Authorization: `Bearer ${asHeader(credential)}` } : {},
      body: typeof body === "object" && !(body instanceof Blob) ? JSON.stringify(body) : body,
    });
    const answer = await response.json();
    return response.ok ? { ok: true, result: answer } : refused(answer.error.code, answer.error.message);
  } catch {
    return refused("unreachable", "The server did not answer. Try again in a moment.");
  }
}

/** A header holds bytes, and a host key may be any text. */
const asHeader = (text: string) => String.fromCharCode(...new TextEncoder().encode(text));
