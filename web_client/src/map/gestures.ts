/** Turns pointers and the wheel into pans, zooms, and the clicks and drags of the tool in hand. */
import { find } from "../session/entities";
import { scene } from "../session/view";
import { spotWanted } from "../widgets/SpotInput";
import { pan, toScene, zoomBy } from "./camera";
import { distance, midway, type Point } from "./geometry";
import { cursor, type Drag, inHand, type Pointing } from "./tool";
import { moving } from "./tools/moving";

/** A press that wanders less than this many pixels is a click. */
const SLACK = 5;
const DOUBLE_CLICK = { ms: 400, pixels: 12 };

const pointers = new Map<number, Point>();
/** `from` is missing if it can only pan. */
let press: { start: Point; from?: Pointing; moved: boolean; drag?: Drag } | undefined;
let lastClick = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY };

const tool = () => (spotWanted.value ? moving : (inHand.value ?? moving));
const marked = (event: Event, name: string) =>
  (event.target as Element).closest<HTMLElement>(`[data-${name}]`)?.dataset[name];

export const tokenAt = (event: Event) => find("token", marked(event, "token"));

function screenPoint(event: MouseEvent): Point {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

export function pointing(event: MouseEvent, screen = screenPoint(event)): Pointing | undefined {
  const things = { token: tokenAt(event), door: find("wall", marked(event, "door")) };
  const keys = { free: event.altKey, adding: event.shiftKey };
  return scene.value && { ...toScene(screen), scene: scene.value, ...things, ...keys };
}

/** Says whether there was a drag to give up. */
export function letGo(): boolean {
  const drag = press?.drag;
  press = undefined;
  drag?.end?.();
  return !!drag;
}

/** Says whether there was a drag to put a waypoint in. */
export function bend(): boolean {
  if (cursor.value) press?.drag?.bend?.(cursor.value);
  return !!press?.drag;
}

function pinch(from: Point, to: Point, other: Point): void {
  pan((to.x - from.x) / 2, (to.y - from.y) / 2);
  zoomBy(distance(to, other) / (distance(from, other) || 1), midway(to, other));
}

function click(at: Pointing, screen: Point, time: number): void {
  const twice = time - lastClick.at < DOUBLE_CLICK.ms && distance(screen, lastClick) < DOUBLE_CLICK.pixels;
  lastClick = { ...screen, at: time };
  tool().click?.(at, twice);
}

export const gestures = {
  onPointerDown(event: PointerEvent): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    // While one finger carries something, a tap with another is a waypoint.
    if (press?.drag?.bend && bend()) return;
    const start = screenPoint(event);
    pointers.set(event.pointerId, start);
    letGo();
    cursor.value = pointing(event, start);
    press =
      pointers.size > 1
        ? { start, moved: true }
        : { start, from: event.button ? undefined : cursor.value, moved: false };
  },

  onPointerMove(event: PointerEvent): void {
    const [from, to] = [pointers.get(event.pointerId), screenPoint(event)];
    if (press && !from) return;
    cursor.value = pointing(event, to);
    if (!from || !press || !cursor.value) return;
    if (!press.moved) {
      if (distance(press.start, to) <= SLACK) return;
      press = { ...press, moved: true, drag: press.from && tool().drag?.(press.from) };
    }
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) pinch(from, to, other);
    else if (press.drag) press.drag.move(cursor.value);
    else pan(to.x - from.x, to.y - from.y);
  },

  onPointerUp(event: PointerEvent): void {
    const at = pointing(event);
    if (!pointers.delete(event.pointerId) || !press || !at) return;
    if (press.moved) press.drag?.drop?.(at);
    else if (press.from) click(press.from, press.start, event.timeStamp);
    else if (event.button === 2) tool().finish?.();
    if (pointers.size === 0) letGo();
  },

  onPointerCancel(event: PointerEvent): void {
    pointers.delete(event.pointerId);
    letGo();
  },

  onPointerLeave(): void {
    if (!press) cursor.value = undefined;
  },

  onContextMenu(event: MouseEvent): void {
    event.preventDefault();
    bend();
  },

  onWheel(event: WheelEvent): void {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    zoomBy(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 600), screenPoint(event));
  },
};
