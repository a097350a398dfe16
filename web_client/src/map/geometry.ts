/** Points and lines. Positions are in cells from a scene's top left corner. */
import { clamp } from "../ui/format";
import type { Scene } from "../wire";

export interface Point {
  x: number;
  y: number;
}

export interface Segment {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

/** The side of a cell in pixels, before zooming. The stylesheet's `--cell` is the same. */
export const CELL = 64;

const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const angleTo = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);
export const compassPoint = (degrees: number) => COMPASS.at(Math.round(degrees / 45) % 8) ?? "";
export const bearing = (from: Point, to: Point) => compassPoint((angleTo(from, to) * 180) / Math.PI + 90);
export const midway = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
export const lengthOf = (path: Point[]) => path.reduce((sum, to, at) => sum + distance(path[at - 1] ?? to, to), 0);

export const onScene = ({ x, y }: Point, scene: Scene): Point => ({
  x: clamp(x, 0, scene.columns),
  y: clamp(y, 0, scene.rows),
});

export const rounded = ({ x, y }: Point): Point => ({ x: Number(x.toFixed(4)), y: Number(y.toFixed(4)) });

export const endsOf = ({ x1, y1, x2, y2 }: Segment): [Point, Point] => [
  { x: x1, y: y1 },
  { x: x2, y: y2 },
];

export function closestOnLine(point: Point, a: Point, b: Point): Point {
  const [across, down] = [b.x - a.x, b.y - a.y];
  const share = clamp(((point.x - a.x) * across + (point.y - a.y) * down) / (across ** 2 + down ** 2 || 1), 0, 1);
  return { x: a.x + share * across, y: a.y + share * down };
}

export const distanceToLine = (point: Point, a: Point, b: Point) => distance(point, closestOnLine(point, a, b));

export const distanceToPath = (point: Point, path: Point[]) =>
  Math.min(...path.map((to, at) => distanceToLine(point, path[at - 1] ?? to, to)));

/** The closest of some things, if any is within reach. */
export function nearest<T>(things: Iterable<T>, away: (thing: T) => number, reach: number): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, reach];
  for (const thing of things) {
    const far = away(thing);
    if (far <= least) [best, least] = [thing, far];
  }
  return best;
}

/** The corners of the upright box with these two opposite ones, clockwise from the top left. */
export function boxOf(a: Point, b: Point): [Point, Point, Point, Point] {
  const [left, right, top, bottom] = [Math.min(a.x, b.x), Math.max(a.x, b.x), Math.min(a.y, b.y), Math.max(a.y, b.y)];
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

export const inBox = ({ x, y }: Point, a: Point, b: Point) => (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;

/** The server takes and gives a path as x, y, x, y… */
export const flat = (path: Point[]) => path.map(rounded).flatMap(({ x, y }) => [x, y]);
export const paired = (numbers: number[]): Point[] =>
  numbers.flatMap((x, at) => (at % 2 ? [] : [{ x, y: numbers[at + 1] ?? 0 }]));

/** SVG path data. One point alone is a dot. */
export const traced = (path: Point[]) => (path.length ? `M${path.map(({ x, y }) => `${x} ${y}`).join("L")}h0` : "");

export function inUnits(cells: number, scene: Scene): string {
  return `${Number((cells * scene.scale).toFixed(Number.isInteger(scene.scale) ? 0 : 1))} ${scene.unit}`;
}

export const placedAt = ({ x, y }: Point) => ({ translate: `${x * CELL}px ${y * CELL}px` });
