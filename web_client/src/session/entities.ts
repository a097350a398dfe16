/** What this seat sees of the table. Each kind is a signal of its own, so a move redraws no sheet. */
import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Entities, Json } from "../wire";

type Fields = { [key: string]: Json };
export type Changes = Record<string, Fields | null>;

const shelves = new Map<string, Signal<ReadonlyMap<string, Fields>>>();
const everything = new Map<string, Fields>();

function shelf(kind: string) {
  const found = shelves.get(kind) ?? signal(new Map());
  shelves.set(kind, found);
  return found;
}

export function all<K extends keyof Entities>(kind: K): Entities[K][] {
  return [...shelf(kind).value.values()] as unknown as Entities[K][];
}

export function find<K extends keyof Entities>(kind: K, id: string | undefined): Entities[K] | undefined {
  return shelf(kind).value.get(id ?? "") as Entities[K] | undefined;
}

const isFields = (value: Json | undefined): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** JSON Merge Patch (RFC 7396). Untouched parts keep their identity. */
function patched(target: Json | undefined, patch: Fields): Fields {
  const result = new Map(isFields(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) result.delete(key);
    else result.set(key, isFields(value) ? patched(result.get(key), value) : value);
  }
  return Object.fromEntries(result);
}

/** Rises whenever anything changes. */
export const revision = signal(0);

export function applyChanges(changes: Changes): void {
  const copies = new Map<string, Map<string, Fields>>();
  for (const [id, patch] of Object.entries(changes)) {
    const before = everything.get(id);
    const after = patch && patched(before, patch);
    const kind = String((after ?? before)?.kind);
    const copy = copies.get(kind) ?? new Map(shelf(kind).peek());
    copies.set(kind, copy);
    for (const map of [copy, everything]) {
      if (after) map.set(id, after);
      else map.delete(id);
    }
  }
  batch(() => {
    for (const [kind, copy] of copies) shelf(kind).value = copy;
    revision.value++;
  });
}

export function replaceEntities(entities: Changes): void {
  batch(() => {
    everything.clear();
    for (const each of shelves.values()) each.value = new Map();
    applyChanges(entities);
  });
}

export const seatId = signal<string>();
export const online = signal<string[]>([]);
export const me = computed(() => find("seat", seatId.value));
export const isGm = computed(() => me.value?.gm ?? false);
export const table = computed(() => find("table", "table"));
export const rules = computed(() => all("rules")[0]);
export const panels = computed(() => all("panels")[0]);

export const isMine = (thing: { owner?: string }) => thing.owner === seatId.value;
export const mayUse = (thing: { owner?: string }) => isGm.value || isMine(thing);
export const seatName = (id: string | undefined) => find("seat", id)?.name ?? "the GM";
