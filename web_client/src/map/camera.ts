/** Which part of the scene is in the window. Screen points are in pixels from the map's top left corner. */
import { signal } from "@preact/signals";
import { clamp } from "../ui/format";
import type { Scene } from "../wire";
import { CELL, type Point } from "./geometry";

const [LEAST_ZOOM, MOST_ZOOM, MOST_FITTED] = [0.02, 4, 1.5];
/** A scene opens no smaller than this, so that a finger can find a token. */
const LEAST_OPENING_ZOOM = 0.6;
const CLOSE_ZOOM = 0.85;
const EDGE = 60;

export const camera = signal({ x: 0, y: 0, zoom: 1 });
const view = { width: 0, height: 0 };

const middle = (): Point => ({ x: view.width / 2, y: view.height / 2 });

export function toScene(screen: Point): Point {
  const { x, y, zoom } = camera.peek();
  return { x: (screen.x - x) / zoom / CELL, y: (screen.y - y) / zoom / CELL };
}

/** The top left and bottom right corners of what is in the window. */
export const inWindow = () => [toScene({ x: 0, y: 0 }), toScene({ x: view.width, y: view.height })] as const;

/** How many cells so many pixels of the screen cover. */
export const inCells = (pixels: number) => pixels / CELL / camera.peek().zoom;

export function pan(dx: number, dy: number): void {
  const { x, y, zoom } = camera.peek();
  camera.value = { x: x + dx, y: y + dy, zoom };
}

export function zoomBy(factor: number, around = middle()): void {
  lookAt(toScene(around), clamp(camera.peek().zoom * factor, LEAST_ZOOM, MOST_ZOOM), around);
}

function lookAt(point: Point, zoom: number, screen = middle()): void {
  camera.value = { x: screen.x - point.x * CELL * zoom, y: screen.y - point.y * CELL * zoom, zoom };
}

/** What was in the middle stays there. */
export function resize(width: number, height: number): void {
  pan((width - view.width) / 2, (height - view.height) / 2);
  Object.assign(view, { width, height });
}

const fitting = (scene: Scene) =>
  clamp(Math.min(view.width / scene.columns, view.height / scene.rows) / CELL, LEAST_ZOOM, MOST_FITTED);

export function fit(scene: Scene): void {
  lookAt({ x: scene.columns / 2, y: scene.rows / 2 }, fitting(scene));
}

/** A scene fills the window. One that is much larger opens on the point of interest. */
export function openOn(scene: Scene, interest: Point | undefined): void {
  const filling = Math.max(view.width / scene.columns, view.height / scene.rows) / CELL;
  const centre = { x: scene.columns / 2, y: scene.rows / 2 };
  if (interest && fitting(scene) < LEAST_OPENING_ZOOM) lookAt(interest, CLOSE_ZOOM);
  else if (scene.art) lookAt(centre, Math.min(filling, fitting(scene) * 1.3));
  else fit(scene);
}

export const centreOn = (point: Point) => lookAt(point, camera.peek().zoom);

export function bringIntoView(point: Point): void {
  const { x, y, zoom } = camera.peek();
  const screen = { x: x + point.x * CELL * zoom, y: y + point.y * CELL * zoom };
  const inside = screen.x > EDGE && screen.y > EDGE && screen.x < view.width - EDGE && screen.y < view.height - EDGE;
  if (!inside) lookAt(point, zoom);
}
