export const figure = (value: number) => String(value).replace("-", "−");
export const signed = (value: number) => (value < 0 ? figure(value) : `+${value}`);
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const classes = (...names: (string | false | undefined)[]) => names.filter(Boolean).join(" ");
export const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function timeOf(at: number): string {
  const today = new Date(at).toDateString() === new Date().toDateString();
  return (today ? clock : calendar).format(at);
}

/** In order of first appearance. */
export function grouped<T>(items: T[], name: (item: T) => string): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(name(item)) ?? [];
    group.push(item);
    groups.set(name(item), group);
  }
  return [...groups];
}

/** Whether each word of the search is somewhere in the texts, whatever the case and accents. */
export function matches(search: string, ...texts: (string | undefined)[]): boolean {
  const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const haystack = plain(texts.join(" "));
  return plain(search)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
