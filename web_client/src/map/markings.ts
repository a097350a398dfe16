/** The shapes of drawings and templates. */
import type { Marking } from "../wire";
import { boxOf, distance, distanceToPath, midway, type Point, paired } from "./geometry";

export type Drawing = Pick<Marking, "shape" | "x" | "y" | "points" | "size" | "colour" | "filled" | "hidden"> & {
  text?: string;
};

const ROUND = 64;
/** A centre this near the edge is inside. */
const SLACK = 0.02;

export const isTemplate = ({ shape }: Drawing) => ["circle", "cone", "line", "square"].includes(shape);
export const linesOf = ({ text = "" }: Drawing) => text.split("\n");

const oval = (centre: Point, across: number, down: number): Point[] =>
  Array.from({ length: ROUND }, (_, step) => ({
    x: centre.x + across * Math.cos((2 * Math.PI * step) / ROUND),
    y: centre.y + down * Math.sin((2 * Math.PI * step) / ROUND),
  }));

/** On the scene. All but a freehand line end where they start. */
export function outline(drawing: Drawing): Point[] {
  const own = paired(drawing.points);
  const ring = drawing.shape === "freehand" ? [] : corners(drawing, own[0] ?? { x: 0, y: 0 });
  return (ring.length ? [...ring, ...ring.slice(0, 1)] : own).map(({ x, y }) => ({
    x: x + drawing.x,
    y: y + drawing.y,
  }));
}

function corners(drawing: Drawing, far: Point): Point[] {
  const origin = { x: 0, y: 0 };
  const length = distance(origin, far);
  const at = (along: number, aside: number) => ({ x: far.x * along - far.y * aside, y: far.y * along + far.x * aside });
  const half = drawing.size / 2 / (length || 1);
  switch (drawing.shape) {
    case "ellipse":
      return oval(midway(origin, far), far.x / 2, far.y / 2);
    case "circle":
      return oval(origin, length, length);
    case "cone":
      return [origin, at(1, -0.5), at(1, 0.5)];
    case "line":
      return [at(0, -half), at(1, -half), at(1, half), at(0, half)];
    case "square":
      return [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)];
    case "text": {
      const lines = linesOf(drawing);
      const [x, y] = [0.27 * drawing.size * Math.max(...lines.map((line) => line.length)), 0.6 * drawing.size];
      return boxOf({ x: -x, y: -y }, { x, y: y * (2 * lines.length - 1) });
    }
    default:
      return boxOf(origin, far);
  }
}

export function covers(drawing: Drawing, point: Point): boolean {
  if (drawing.shape === "freehand") return false;
  if (drawing.shape === "circle") return distance(drawing, point) <= Math.hypot(...drawing.points) + SLACK;
  const ring = outline(drawing);
  // Every shape is convex, so a point inside is on the same side of each edge.
  const sides = ring.slice(1).map((to, at) => {
    const from = ring[at] ?? to;
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
  });
  return sides.every((side) => side > 0) || sides.every((side) => side < 0) || distanceToPath(point, ring) <= SLACK;
}

/** How far a point is from its ink. */
export function distanceToDrawing(drawing: Drawing, point: Point): number {
  const solid = drawing.filled || drawing.shape === "text" || isTemplate(drawing);
  return solid && covers(drawing, point) ? 0 : distanceToPath(point, outline(drawing));
}
