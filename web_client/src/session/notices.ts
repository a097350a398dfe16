/** Short messages for the person at this screen: shown for a while, or only read aloud. */
import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  tone: "plain" | "bad";
  refusal: boolean;
}

const SHOWN_MS = { plain: 5000, bad: 9000 };
const MOST = 4;

export const notices = signal<Notice[]>([]);
export const spoken = signal<{ id: number; text: string }[]>([]);

export function notify(text: string, tone: Notice["tone"] = "plain", refusal = false): void {
  const notice = { text, tone, refusal };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice].slice(-MOST);
  setTimeout(() => dismiss(notice), SHOWN_MS[tone]);
}

/** Why something was not done. It goes once something else has been. */
export const showRefusal = (text: string) => notify(text, "bad", true);

export function dismissRefusals(): void {
  for (const notice of notices.peek()) if (notice.refusal) dismiss(notice);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function announce(text: string): void {
  const earlier = spoken.peek();
  spoken.value = [...earlier, { id: (earlier.at(-1)?.id ?? 0) + 1, text }].slice(-MOST);
}
