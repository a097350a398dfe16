/** Short messages for the person at this screen: shown for a while, or only read aloud. */
import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  tone: "plain" | "bad";
}

const SHOWN_MS = { plain: 5000, bad: 9000 };
const MOST = 4;

export const notices = signal<Notice[]>([]);
export const spoken = signal<{ id: number; text: string }[]>([]);

export function notify(text: string, tone: Notice["tone"] = "plain"): void {
  const notice = { text, tone };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice].slice(-MOST);
  setTimeout(() => dismiss(notice), SHOWN_MS[tone]);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function announce(text: string): void {
  const earlier = spoken.peek();
  spoken.value = [...earlier, { id: (earlier.at(-1)?.id ?? 0) + 1, text }].slice(-MOST);
}
