/** Laying the scene's grid on the one that is drawn in its picture. */
import { signal } from "@preact/signals";
import { act } from "../../session/outbox";
import { Amount, Choices } from "../../ui/Choices";
import type { Scene } from "../../wire";
import { distance, type Point, traced } from "../geometry";
import { centreOf, gridTile, isHex, originFor } from "../grid";
import { Acetate } from "../layers/Acetate";
import type { Tool } from "../tool";

/** A grid that is tried out: a square's corner or a hex's centre, and a cell's side, all in today's cells. */
interface Trial {
  anchor: Point;
  side: number;
  span?: Point[];
}

const mode = signal<"size" | "slide">("size");
const count = signal(3);
const trial = signal<Trial>();

const present = (scene: Scene): Trial => ({
  anchor: isHex(scene) ? centreOf({ x: 0, y: 0 }, scene) : { x: 0, y: 0 },
  side: 1,
});

function sized(from: Point, to: Point, scene: Scene): Trial {
  const across = isHex(scene) ? distance(from, to) : Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return { anchor: from, side: across / count.value, span: [from, to] };
}

function slid(from: Point, to: Point, scene: Scene): Trial {
  const { x, y } = present(scene).anchor;
  return { anchor: { x: x + to.x - from.x, y: y + to.y - from.y }, side: 1 };
}

function align({ anchor, side }: Trial, scene: Scene): void {
  if (!scene.picture || !side) return;
  const { left, top, pixels_per_cell: old } = scene.picture;
  const size = old * side;
  const origin = originFor({ x: (left + anchor.x * old) / size, y: (top + anchor.y * old) / size }, scene);
  const args = { scene: scene.id, pixels_per_cell: size, left: origin.x * size, top: origin.y * size };
  void act("scene.align", args, "Align the grid");
}

export const aligning: Tool = {
  label: "Align the grid",
  icon: "fit",
  drag: (from) => ({
    move(to) {
      trial.value = (mode.value === "size" ? sized : slid)(from, to, to.scene);
    },
    drop: ({ scene }) => trial.value && align(trial.value, scene),
    end() {
      trial.value = undefined;
    },
  }),
  Options({ scene }) {
    const { picture } = scene;
    if (!picture) return <p class="hint">This scene has no picture.</p>;
    const setCount = (cells: number) => {
      count.value = cells;
    };
    const fill = (columns: number) =>
      act("scene.align", { scene: scene.id, pixels_per_cell: picture.width / columns }, "Align the grid");
    const how = isHex(scene)
      ? `Drag from the middle of one of the picture's hexes to the middle of one ${count.value} away, in a straight line.`
      : `Drag from a corner of one of the picture's squares, across ${count.value} of them. More is more exact.`;
    return (
      <>
        <div class="buttons">
          <Choices label="What to set" of={mode} labels={{ size: "Size", slide: "Slide" }} />
          {mode.value === "size" && <Amount label="Cells to drag across" value={count.value} set={setCount} />}
        </div>
        <p class="hint">{mode.value === "size" ? how : "Drag the grid until it lies on the picture's."}</p>
        <Amount label="Or type how many cells wide it is" value={picture.width / picture.pixels_per_cell} set={fill} />
      </>
    );
  },
  Layer({ scene }) {
    const { anchor, side, span = [] } = trial.value ?? present(scene);
    const [{ size, path }, own] = [gridTile(scene), present(scene).anchor];
    const placed = `translate(${anchor.x} ${anchor.y}) scale(${Math.max(0.05, side)}) translate(${-own.x} ${-own.y})`;
    return (
      <Acetate scene={scene} class="trial-grid above">
        <pattern id="trial" patternUnits="userSpaceOnUse" width={size.x} height={size.y} patternTransform={placed}>
          <path d={path} />
        </pattern>
        <rect width={scene.columns} height={scene.rows} fill="url(#trial)" />
        <path class="outline" d={traced(span)} />
      </Acetate>
    );
  },
};
