/** What this browser remembers. Storage can be full or switched off, and play goes on without it. */
import { type Signal, signal } from "@preact/signals";

type Scope = "device" | "tab";

// Several servers can share an origin under different base paths.
const prefix = `dropleaf:${location.pathname}:`;
const area = (scope: Scope) => (scope === "device" ? localStorage : sessionStorage);
const unsaved = new Map<string, unknown>();

export function recall<T>(scope: Scope, key: string, otherwise: T): T {
  if (unsaved.has(scope + key)) return (unsaved.get(scope + key) as T) ?? otherwise;
  try {
    return JSON.parse(area(scope).getItem(prefix + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(scope: Scope, key: string, value: unknown): void {
  try {
    if (value === undefined) area(scope).removeItem(prefix + key);
    else area(scope).setItem(prefix + key, JSON.stringify(value));
    unsaved.delete(scope + key);
  } catch {
    unsaved.set(scope + key, value);
  }
}

/** A signal that outlives a reload. */
export function kept<T>(scope: Scope, key: string, initial: T): Signal<T> {
  const value = signal(recall(scope, key, initial));
  value.subscribe((current) => remember(scope, key, current === initial ? undefined : current));
  return value;
}
