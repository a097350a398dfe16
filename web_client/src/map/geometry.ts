/** The square grid. Positions are in cells from a scene's top left corner. */
import { clamp } from "../ui/format";
import type { Scene } from "../wire";

export interface Point {
  x: number;
  y: number;
}

/** The side of a cell in pixels, before zooming. The stylesheet's `--cell` is the same. */
export const CELL = 64;

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export const onScene = ({ x, y }: Point, scene: Scene): Point => ({
  x: clamp(x, 0, scene.columns),
  y: clamp(y, 0, scene.rows),
});

/** The centre of the cell that a point is in, or is nearest to. */
export const snapped = ({ x, y }: Point, scene: Scene): Point => ({
  x: clamp(Math.floor(x), 0, scene.columns - 1) + 0.5,
  y: clamp(Math.floor(y), 0, scene.rows - 1) + 0.5,
});

export const cellName = ({ x, y }: Point) => `column ${Math.floor(x) + 1}, row ${Math.floor(y) + 1}`;

export function inUnits(cells: number, scene: Scene): string {
  return `${Number((cells * scene.scale).toFixed(Number.isInteger(scene.scale) ? 0 : 1))} ${scene.unit}`;
}

export const placedAt = ({ x, y }: Point) => ({ translate: `${x * CELL}px ${y * CELL}px` });
