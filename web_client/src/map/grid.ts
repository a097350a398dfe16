/** Squares, hexes or no grid. Neighbouring centres are one cell apart, and flat hexes are pointy ones on their side. */
import { clamp } from "../ui/format";
import type { Scene } from "../wire";
import { distance, nearest, onScene, type Point, rounded, traced } from "./geometry";

/** Of a hex: from its centre to a corner, and from one row to the next. */
const RADIUS = 1 / Math.sqrt(3);
const PITCH = 1.5 * RADIUS;

export const isHex = ({ grid }: Scene) => grid === "hex_pointy" || grid === "hex_flat";
const upright = (point: Point, { grid }: Scene): Point => (grid === "hex_flat" ? { x: point.y, y: point.x } : point);
const hexCentre = ({ x, y }: Point): Point => ({ x: x + (y % 2 ? 1 : 0.5), y: RADIUS + y * PITCH });

const hexCorners = ({ x, y }: Point): Point[] =>
  [0, 1, 2, 3, 4, 5].map((turn) => ({
    x: x + RADIUS * Math.sin((turn * Math.PI) / 3),
    y: y - RADIUS * Math.cos((turn * Math.PI) / 3),
  }));

/** The column and row, from 0, of the cell that a point is in or is nearest to. */
export function cellAt(point: Point, scene: Scene): Point {
  const within = (value: number, last: number) => clamp(Math.floor(value), 0, Math.max(0, Math.floor(last)));
  if (!isHex(scene)) return { x: within(point.x, scene.columns - 1), y: within(point.y, scene.rows - 1) };
  const [at, size] = [upright(point, scene), upright({ x: scene.columns, y: scene.rows }, scene)];
  const inRow = (below: number): Point => {
    const y = within((at.y - RADIUS) / PITCH + below, (size.y - RADIUS) / PITCH);
    return { x: within(at.x - (y % 2) / 2, size.x - 1 - (y % 2)), y };
  };
  const [upper, lower] = [inRow(0), inRow(1)];
  return upright(distance(hexCentre(upper), at) <= distance(hexCentre(lower), at) ? upper : lower, scene);
}

export const centreOf = (cell: Point, scene: Scene): Point =>
  isHex(scene) ? rounded(upright(hexCentre(upright(cell, scene)), scene)) : { x: cell.x + 0.5, y: cell.y + 0.5 };

/** Where something so many cells across comes to rest. On squares, an even size stands on a corner. */
export function snapped(point: Point, scene: Scene, size = 1): Point {
  if (scene.grid === "none") return rounded(onScene(point, scene));
  if (scene.grid === "square" && size % 2 === 0)
    return onScene({ x: Math.round(point.x), y: Math.round(point.y) }, scene);
  return onScene(centreOf(cellAt(point, scene), scene), scene);
}

/** The grid's nearest corner. */
export function cornerNear(point: Point, scene: Scene): Point {
  if (scene.grid === "none") return rounded(point);
  if (!isHex(scene)) return { x: Math.round(point.x), y: Math.round(point.y) };
  const corners = hexCorners(upright(snapped(point, scene), scene)).map((corner) => upright(corner, scene));
  return rounded(nearest(corners, (corner) => distance(corner, point), 1) ?? point);
}

/** One column or row along. */
export function stepped(from: Point, by: Point, scene: Scene, size: number): Point {
  if (!isHex(scene)) return snapped({ x: from.x + by.x, y: from.y + by.y }, scene, size);
  const cell = cellAt(from, scene);
  const to = centreOf({ x: cell.x + by.x, y: cell.y + by.y }, scene);
  return distance(to, snapped(to, scene)) < 0.01 ? to : from;
}

export function cellName(point: Point, scene: Scene): string {
  const { x, y } = cellAt(point, scene);
  return `column ${x + 1}, row ${y + 1}`;
}

/** Where a scene would start, less than a row above 0, for a corner of a square or a hex's centre to lie on a point. */
export function originFor(point: Point, scene: Scene): Point {
  if (!isHex(scene)) return point;
  const { x, y } = upright(point, scene);
  const rows = Math.ceil((y - RADIUS) / PITCH);
  return upright({ x: x - 0.5 - rows / 2, y: y - RADIUS - rows * PITCH }, scene);
}

/** One tile of the grid's lines, to be repeated. */
export function gridTile(scene: Scene): { size: Point; path: string } {
  if (!isHex(scene)) return { size: { x: 1, y: 1 }, path: "M0 0H1V1H0z" };
  const tall = 2 * PITCH;
  const ring = hexCorners(hexCentre({ x: 0, y: 0 }));
  const stem = [2 * RADIUS, tall].map((y) => ({ x: 0.5, y }));
  const path = [[...ring, ...ring.slice(0, 1)], stem].map((line) => traced(line.map((at) => upright(at, scene))));
  return { size: upright({ x: 1, y: tall }, scene), path: path.join("") };
}
