/** A scene's walls: finding them, snapping to them, cutting doors in them and drawing them. */
import { computed } from "@preact/signals";
import { act } from "../../session/outbox";
import { onMap } from "../../session/view";
import { grouped } from "../../ui/format";
import type { Scene, Wall } from "../../wire";
import { closestOnLine, distance, distanceToLine, endsOf, nearest, type Point, rounded, traced } from "../geometry";
import { cornerNear } from "../grid";
import { Acetate } from "../layers/Acetate";
import { type Pointing, reach } from "../tool";

/** In cells. Points this close are one corner. */
export const SAME = 0.005;

export const walls = computed(() => onMap("wall"));
const corners = computed(() => walls.value.flatMap(endsOf));

export const wallAt = (at: Point) => nearest(walls.value, (wall) => distanceToLine(at, ...endsOf(wall)), reach());
export const cornerAt = (at: Point) => nearest(corners.value, (corner) => distance(corner, at), reach());

/** On another wall's end, a corner of the grid or a wall's side, so that no light slips through a gap. */
export function snappedForWalls(at: Pointing, leaving?: Point): Point {
  if (at.free) return rounded(at);
  const [corner, crossing] = [cornerAt(at), cornerNear(at, at.scene)];
  if (corner && (!leaving || distance(corner, leaving) > SAME)) return corner;
  if (at.scene.grid !== "none" && distance(crossing, at) <= Math.min(0.3, 1.5 * reach())) return crossing;
  const wall = leaving ? undefined : wallAt(at);
  return wall ? closestOnLine(at, ...endsOf(wall)) : rounded(at);
}

const segment = (from: Point, to: Point) => ({ x1: from.x, y1: from.y, x2: to.x, y2: to.y });

/** A door or a window drawn along a wall is cut into it. */
export async function build(from: Point, to: Point, type: Wall["type"], scene: Scene): Promise<void> {
  if (distance(from, to) <= SAME) return;
  const holds = (wall: Wall) => [from, to].every((end) => distanceToLine(end, ...endsOf(wall)) <= SAME);
  const host = walls.value.find(holds);
  if (!host) return void act("wall.create", { scene: scene.id, ...segment(from, to), type }, "Draw a wall");
  if (host.type === type) return;
  const [start, end] = endsOf(host);
  const [near, far] = distance(start, from) <= distance(start, to) ? [from, to] : [to, from];
  const rest = [segment(start, near), segment(far, end)]
    .filter((part) => distance(...endsOf(part)) > SAME)
    .map((part) => ({ ...part, type: host.type }));
  // The rest goes up first, so that nobody sees through for a moment.
  if (rest.length > 0 && !(await act("wall.create_many", { scene: scene.id, walls: rest }, "Cut a wall")).ok) return;
  await act("wall.update", { changes: [{ wall: host.id, ...segment(near, far), type }] }, "Cut a wall");
}

export const pathOf = (some: Wall[]) => some.map((wall) => traced(endsOf(wall))).join("");

/** One path for each type, however many walls there are. */
export function WallsView({ scene }: { scene: Scene }) {
  return (
    <Acetate scene={scene} class="walls above">
      <path class="casing" d={pathOf(walls.value)} />
      {grouped(walls.value, (wall) => wall.type).map(([type, some]) => (
        <path key={type} class={`is-${type}`} d={pathOf(some)} />
      ))}
      <path class="corners" d={corners.value.map((corner) => traced([corner])).join("")} />
    </Acetate>
  );
}
