import { signal } from "@preact/signals";
import { isGm } from "../../session/entities";
import { announce } from "../../session/notices";
import { scene } from "../../session/view";
import { Flag } from "../../ui/Choices";
import { distance, inUnits, lengthOf, onScene, type Point } from "../geometry";
import { snapped } from "../grid";
import { Measure } from "../layers/Measure";
import { showOthers } from "../passing";
import { cursor, type Pointing, type Tool } from "../tool";

const path = signal<Point[]>([]);
/** Clicks are adding to it. */
const open = signal(false);
/** A GM's ruler could give away what is hidden, so it is shown only when they say so. */
const gmShows = signal(false);

const place = (at: Pointing) => (at.free ? onScene(at, at.scene) : (at.token ?? snapped(at, at.scene)));

function lay(points: Point[]): void {
  path.value = points;
  if (scene.value) showOthers(points.length > 1 && (gmShows.value || !isGm.value) ? points : [], scene.value);
}

export const measuring: Tool = {
  label: "Measure",
  icon: "ruler",
  shortcut: "m",
  drag(from) {
    const fixed = [place(from)];
    open.value = false;
    return {
      move: (to) => lay([...fixed, place(to)]),
      bend: (at) => fixed.push(place(at)),
      drop: (at) => announce(inUnits(lengthOf(path.value), at.scene)),
    };
  },
  click(at) {
    const before = open.value ? path.value : [];
    const last = before.at(-1);
    open.value = !last || distance(last, place(at)) > 0;
    if (open.value) lay([...before, place(at)]);
  },
  finish() {
    const had = path.peek().length > 0;
    open.value = false;
    if (had) lay([]);
    return had;
  },
  Options: () => (
    <>
      <p class="hint">Drag to measure, or click from point to point. Click the last point again to stop.</p>
      {isGm.value && <Flag label="Show it to players" of={gmShows} />}
    </>
  ),
  Layer: ({ scene }) => (
    <Measure path={open.value && cursor.value ? [...path.value, place(cursor.value)] : path.value} scene={scene} />
  ),
};
