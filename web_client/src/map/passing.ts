/** Pings, pointers and rulers: passed round the table, and never stored. */
import { signal } from "@preact/signals";
import { socket, status } from "../session/connection";
import { seatId, seatName } from "../session/entities";
import { announce } from "../session/notices";
import { scene } from "../session/view";
import type { Ping, Pointer, Scene } from "../wire";
import { centreOn } from "./camera";
import { flat, onScene, type Point, rounded } from "./geometry";
import { cellName } from "./grid";

const RELAY_EVERY_MS = 60;
const REPEAT_MS = 1000;
const PING_MS = 2500;
const MOST_POINTS = 100;
/** Nothing says that a sender has gone, so what they showed fades after this. */
export const LAPSES_MS = 3000;

export const pings = signal<Ping[]>([]);
export const pointers = signal<Pointer[]>([]);

/** Sends the latest of a stream, not too often, and repeats it for as long as it is `held`. */
export function relay(event: string): (payload: object, held: boolean) => void {
  let [timer, last] = [0, 0];
  return function pass(payload, held) {
    clearTimeout(timer);
    const early = held ? last + RELAY_EVERY_MS - performance.now() : 0;
    if (early <= 0) {
      if (status.peek() === "live") socket.emit(event, payload);
      last = performance.now();
    }
    if (held) timer = setTimeout(pass, early > 0 ? early : REPEAT_MS, payload, held);
  };
}

const relayPointer = relay("pointer");

/** One point is a pointer, more are a ruler, and none ends either. */
export function showOthers(path: Point[], here: Scene): void {
  relayPointer({ scene: here.id, points: flat(path.slice(-MOST_POINTS)) }, path.length > 0);
}

export function ping(at: Point, here: Scene, focus = false): void {
  const made = { scene: here.id, ...rounded(onScene(at, here)), focus };
  if (status.peek() === "live") socket.emit("ping", made);
  flash({ ...made, seat: seatId.peek() });
}

function flash(made: Ping): void {
  pings.value = [...pings.value.slice(-10), made];
  setTimeout(() => {
    pings.value = pings.value.filter((other) => other !== made);
  }, PING_MS);
}

socket.on("ping", (made: Ping) => {
  if (made.scene !== scene.value?.id) return;
  flash(made);
  if (made.focus) centreOn(made);
  announce(`${seatName(made.seat)} points at ${cellName(made, scene.value)}.`);
});

socket.on("pointer", (pointer: Pointer) => {
  pointers.value = [...pointers.value.filter(({ seat }) => seat !== pointer.seat), pointer];
  setTimeout(() => {
    if (pointers.value.includes(pointer)) pointers.value = pointers.value.filter((other) => other !== pointer);
  }, LAPSES_MS);
});
