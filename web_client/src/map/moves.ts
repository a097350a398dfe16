/** Where tokens are drawn while they move: ours before the server agrees, and others' as they are dragged. */
import { signal } from "@preact/signals";
import type { Args } from "../session/api";
import { socket } from "../session/connection";
import { find, isGm, isMine } from "../session/entities";
import { announce, notify, showRefusal } from "../session/notices";
import { act, send } from "../session/outbox";
import { counted } from "../ui/format";
import type { Move, Scene, Token } from "../wire";
import { bringIntoView } from "./camera";
import { distance, type Point, rounded } from "./geometry";
import { isHex, stepped } from "./grid";
import { LAPSES_MS } from "./passing";
import { sayWhere } from "./surroundings";

export interface Journey {
  token: Token;
  to: Point;
  via?: Point[];
}

/** `from` is where the server had the token then. A drag by someone else is over once that changes. */
type Passing = Point & { from?: Point };

/** The tokens that this pointer carries, by id. */
export const held = signal<Record<string, Point | undefined>>({});
const passing = signal<Record<string, Passing | undefined>>({});

/** A locked token stays put for the GM too, so that it is not dragged by accident. */
export const canMove = (token: Token) => (isGm.value || isMine(token)) && !token.locked;

function pass(token: string, point: Passing): () => void {
  const set = (to?: Passing) => {
    passing.value = { ...passing.value, [token]: to };
  };
  set(point);
  return () => passing.value[token] === point && set();
}

export function positionOf(token: Token): Point {
  const point = passing.value[token.id];
  return held.value[token.id] ?? (point && (!point.from || distance(point.from, token) === 0) ? point : token);
}

socket.on("drag", ({ token, x, y }: Move) => {
  const from = find("token", token);
  if (from) setTimeout(pass(token, { x, y, from }), LAPSES_MS);
});

// Once a move is stored, the drag that led to it must not come back with an undo.
socket.on("update", ({ changes = {} }: { changes?: object }) => {
  const entries = Object.entries(passing.value);
  const left = entries.filter(([token, point]) => point && !(point.from && token in changes));
  if (left.length < entries.length) passing.value = Object.fromEntries(left);
});

function order(journeys: Journey[]) {
  const moves = journeys.map(
    ({ token, to, via = [] }): Args => ({ token: token.id, ...rounded(to), via: via.map(({ x, y }) => [x, y]) }),
  );
  return moves.length === 1 && moves[0]
    ? send("token.move", moves[0], `Move ${journeys[0]?.token.name}`)
    : send("token.move_many", { moves }, `Move ${counted(moves.length, "token")}`);
}

/** Drawn at once. If a wall is in the way, `detour` is tried. If it is refused, the tokens slide back and a notice says why. */
export async function move(journeys: Journey[], detour?: Journey[]): Promise<boolean> {
  const forget = journeys.map(({ token, to }) => pass(token.id, { x: to.x, y: to.y }));
  let answer = await order(journeys);
  if (!answer.ok && answer.error.code === "blocked" && detour) answer = await order(detour);
  if (!answer.ok) showRefusal(answer.error.message);
  for (const each of forget) each();
  return answer.ok;
}

export async function step(tokens: Token[], by: Point, scene: Scene): Promise<void> {
  const journeys = tokens.map((token) => ({ token, to: stepped(positionOf(token), by, scene, token.size) }));
  const [first] = journeys;
  const locked = tokens.find((token) => !canMove(token));
  if (locked) return notify(`${locked.name} is locked.`);
  if (!first || journeys.some(({ token, to }) => distance(positionOf(token), to) === 0)) {
    return announce("That is the edge of the map.");
  }
  bringIntoView(first.to);
  const moved = await move(journeys);
  // Only after the last of a run of steps, and once the server has said what is in sight from there.
  const arrived = find("token", first.token.id);
  if (moved && arrived && positionOf(arrived) === arrived) sayWhere(arrived, scene);
}

export const face = ({ id, name }: Token, facing?: number) =>
  act("token.turn", facing === undefined ? { token: id } : { token: id, facing }, `Turn ${name}`);

/** The ways that a token can face on this grid, in degrees clockwise from north. */
export function facings(scene: Scene): number[] {
  if (!isHex(scene)) return [0, 45, 90, 135, 180, 225, 270, 315];
  return [0, 60, 120, 180, 240, 300].map((degrees) => degrees + (scene.grid === "hex_pointy" ? 30 : 0));
}

export function turn(tokens: Token[], way: 1 | -1, scene: Scene): void {
  const ways = way > 0 ? facings(scene) : facings(scene).reverse();
  for (const token of tokens.filter(canMove)) {
    void face(token, ways.find((degrees) => way * (degrees - (token.facing ?? 0)) > 0) ?? ways[0]);
  }
}
