/** What pointers, the wheel and keys do on the map. */
import { find, mayUse } from "../session/entities";
import { announce } from "../session/notices";
import { scene, selectedToken, selection } from "../session/view";
import { aimAt } from "../widgets/forms";
import { spotWanted, stopPicking } from "../widgets/SpotInput";
import type { Token } from "../wire";
import { fit, pan, toScene, zoomBy } from "./camera";
import { distance, onScene, type Point, snapped } from "./geometry";
import { drag, held, move, putBack, step } from "./moves";

/** A press that wanders less than this many pixels is a click. */
const SLACK = 5;
const KEY_PAN = 80;
export const ZOOM_STEP = 1.25;

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const pointers = new Map<number, Point>();
let press: { start: Point; token?: Token; moved: boolean } | undefined;

function screenPoint(event: MouseEvent): Point {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

const tokenAt = (event: Event) =>
  find("token", (event.target as Element).closest<HTMLElement>("[data-token]")?.dataset.token);

/** A token is a place or a target while a form wants one. Otherwise it is selected. */
export function choose(token: Token): void {
  if (spotWanted.value) spotWanted.value(token);
  else if (aimAt(token.character)) announce(`Target: ${token.name}.`);
  else selection.value = { token: token.id, character: token.character };
}

function letGo(): void {
  const token = find("token", held.value?.token);
  if (token) putBack(token);
  held.value = undefined;
  press = undefined;
}

function pinch(from: Point, to: Point, other: Point): void {
  pan((to.x - from.x) / 2, (to.y - from.y) / 2);
  zoomBy(distance(to, other) / (distance(from, other) || 1), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
}

export const gestures = {
  onPointerDown(event: PointerEvent): void {
    if (event.button === 2) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const start = screenPoint(event);
    pointers.set(event.pointerId, start);
    letGo();
    press = { start, token: event.button === 0 ? tokenAt(event) : undefined, moved: false };
    if (pointers.size > 1) press = { start, moved: true };
  },

  onPointerMove(event: PointerEvent): void {
    const [from, to] = [pointers.get(event.pointerId), screenPoint(event)];
    if (!from || !press || !scene.value) return;
    press.moved ||= distance(press.start, to) > SLACK;
    if (!press.moved) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) pinch(from, to, other);
    else if (press.token && mayUse(press.token)) drag(press.token, onScene(toScene(to), scene.value));
    else pan(to.x - from.x, to.y - from.y);
  },

  onPointerUp(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId) || !press || !scene.value) return;
    const token = find("token", press.token?.id);
    if (held.value && token) {
      const to = event.altKey ? held.value : snapped(held.value, scene.value);
      if (distance(to, token) > 0) void move(token, to);
    } else if (!press.moved) {
      if (token) choose(token);
      else if (spotWanted.value) spotWanted.value(toScene(screenPoint(event)));
      else selection.value = {};
    }
    if (pointers.size === 0) letGo();
  },

  onPointerCancel(event: PointerEvent): void {
    pointers.delete(event.pointerId);
    letGo();
  },

  onWheel(event: WheelEvent): void {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    zoomBy(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 600), screenPoint(event));
  },

  onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || !scene.value) return;
    const [arrow, token] = [ARROWS[event.key], tokenAt(event) ?? selectedToken.value];
    if (arrow && token && mayUse(token) && !event.shiftKey) step(token, arrow, scene.value);
    else if (arrow) pan(-arrow.x * KEY_PAN, -arrow.y * KEY_PAN);
    else if (event.key === "+" || event.key === "=") zoomBy(ZOOM_STEP);
    else if (event.key === "-") zoomBy(1 / ZOOM_STEP);
    else if (event.key === "0") fit(scene.value);
    else if (event.key !== "Escape") return;
    else if (held.value) letGo();
    else if (spotWanted.value) stopPicking();
    else selection.value = {};
    event.preventDefault();
  },
};
