/** Where tokens are drawn while they move: ours before the server agrees, and others' as they are dragged. */
import { signal } from "@preact/signals";
import { socket, status } from "../session/connection";
import { find } from "../session/entities";
import { announce } from "../session/notices";
import { act } from "../session/outbox";
import { tokens } from "../session/view";
import type { Move, Scene, Token } from "../wire";
import { bringIntoView } from "./camera";
import { cellName, distance, inUnits, type Point, snapped } from "./geometry";

const DRAG_EVERY_MS = 50;
const DRAG_LAPSES_MS = 3000;
const NEARBY_CELLS = 6;

/** `from` is where the server had the token then. A drag by someone else is over once that changes. */
type Passing = Point & { from?: Point };

export const held = signal<Move>();
const passing = signal<Record<string, Passing | undefined>>({});
let lastRelayed = 0;

function pass(token: string, point: Passing): () => void {
  const set = (to?: Passing) => {
    passing.value = { ...passing.value, [token]: to };
  };
  set(point);
  return () => passing.value[token] === point && set();
}

export function positionOf(token: Token): Point {
  if (held.value?.token === token.id) return held.value;
  const point = passing.value[token.id];
  return point && (!point.from || distance(point.from, token) === 0) ? point : token;
}

socket.on("drag", ({ token, x, y }: Move) => {
  const from = find("token", token);
  if (from) setTimeout(pass(token, { x, y, from }), DRAG_LAPSES_MS);
});

// Once a move is stored, the drag that led to it must not come back with an undo.
socket.on("update", ({ changes = {} }: { changes?: object }) => {
  const entries = Object.entries(passing.value);
  const left = entries.filter(([token, point]) => point && !(point.from && token in changes));
  if (left.length < entries.length) passing.value = Object.fromEntries(left);
});

function relay(token: Token, { x, y }: Point): void {
  if (status.value === "live") socket.emit("drag", { token: token.id, x, y });
  lastRelayed = performance.now();
}

export function drag(token: Token, to: Point): void {
  held.value = { token: token.id, x: to.x, y: to.y };
  if (performance.now() - lastRelayed >= DRAG_EVERY_MS) relay(token, to);
}

export function putBack(token: Token): void {
  held.value = undefined;
  relay(token, token);
}

/** Drawn at once. If it is refused, the token slides back and a notice says why. */
export async function move(token: Token, { x, y }: Point): Promise<void> {
  held.value = undefined;
  const forget = pass(token.id, { x, y });
  await act("token.move", { token: token.id, x, y }, `Move ${token.name}`);
  forget();
}

export function step(token: Token, by: Point, scene: Scene): void {
  const from = positionOf(token);
  const to = snapped({ x: from.x + by.x, y: from.y + by.y }, scene);
  if (distance(from, to) === 0) {
    announce("That is the edge of the map.");
    return;
  }
  void move(token, to);
  bringIntoView(to);
  const nearby = tokens.value
    .map((other) => ({ other, cells: distance(other, to) }))
    .filter(({ other, cells }) => other.id !== token.id && cells <= NEARBY_CELLS)
    .sort((a, b) => a.cells - b.cells)
    .slice(0, 3)
    .map(({ other, cells }) => `${other.name} ${inUnits(cells, scene)}`);
  announce(`${token.name} is at ${cellName(to)}.${nearby.length ? ` Nearby: ${nearby.join(", ")}.` : ""}`);
}
