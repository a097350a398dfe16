/** Drawing and editing walls, doors and windows. */
import { computed, signal } from "@preact/signals";
import type { Args } from "../../session/api";
import { act } from "../../session/outbox";
import { Check, Choices } from "../../ui/Choices";
import { counted } from "../../ui/format";
import type { Scene, Wall } from "../../wire";
import { isDoor } from "../doors";
import { distance, endsOf, inBox, type Point, traced } from "../geometry";
import { Acetate } from "../layers/Acetate";
import { boxDrag } from "../layers/Box";
import { cursor, type Drag, type Pointing, type Tool } from "../tool";
import { SceneSwitch } from "./SceneSwitch";
import { build, cornerAt, pathOf, SAME, snappedForWalls, WallsView, wallAt, walls } from "./walls";

const TYPES = { wall: "Wall", door: "Door", secret: "Secret door", window: "Window" };

const mode = signal<Wall["type"] | "edit">("wall");
/** Where the next wall starts. */
const anchor = signal<Point>();
const chosenIds = signal<string[]>([]);
const chosen = computed(() =>
  mode.value === "edit" ? walls.value.filter(({ id }) => chosenIds.value.includes(id)) : [],
);
/** The walls at a corner that is being dragged, as they would be. */
const bent = signal<Wall[]>([]);

function select(some: Wall[], adding: boolean): void {
  chosenIds.value = [...(adding ? chosenIds.value : []), ...some.map(({ id }) => id)];
}

const change = (some: Wall[], args: Args) =>
  act("wall.update", { changes: some.map(({ id }) => ({ wall: id, ...args })) }, "Change walls");

function remove(): void {
  if (chosen.value.length > 0) void act("wall.delete", { walls: chosen.value.map(({ id }) => id) }, "Remove walls");
}

function dragCorner(corner: Point): Drag {
  const isHere = (end: Point) => distance(end, corner) <= SAME;
  const meeting = walls.value.filter((wall) => endsOf(wall).some(isHere));
  return {
    move(at) {
      const { x, y } = snappedForWalls(at, corner);
      bent.value = meeting.map((wall) => ({
        ...wall,
        ...(isHere(endsOf(wall)[0]) ? { x1: x, y1: y } : { x2: x, y2: y }),
      }));
    },
    drop() {
      const changes = bent.value.map(({ id, x1, y1, x2, y2 }) => ({ wall: id, x1, y1, x2, y2 }));
      void act("wall.update", { changes }, "Move a corner");
    },
    end() {
      bent.value = [];
    },
  };
}

function edit(from: Pointing): Drag {
  const corner = cornerAt(from);
  const within = (to: Point) => walls.value.filter((wall) => endsOf(wall).every((end) => inBox(end, from, to)));
  return corner ? dragCorner(corner) : boxDrag(from, (to) => select(within(to), from.adding));
}

export const walling: Tool = {
  label: "Walls",
  icon: "wall",
  shortcut: "w",
  drag(from) {
    const type = mode.value;
    if (type === "edit") return edit(from);
    // In the middle of a chain, a drag pans.
    if (anchor.value) return undefined;
    const start = snappedForWalls(from);
    anchor.value = start;
    return { move() {}, drop: (to) => build(start, snappedForWalls(to), type, to.scene), end: finish };
  },
  click(at, twice) {
    const [type, from, to, under] = [mode.value, anchor.value, snappedForWalls(at), wallAt(at)];
    if (type === "edit") return select(under ? [under] : [], at.adding);
    if (from && (twice || distance(from, to) <= SAME)) return void finish();
    if (from) void build(from, to, type, at.scene);
    anchor.value = from && type !== "wall" ? undefined : to;
  },
  finish,
  remove,
  Options,
  Layer: ({ scene }) => (
    <>
      <WallsView scene={scene} />
      <Work scene={scene} />
    </>
  ),
};

function finish(): boolean {
  const had = !!anchor.peek() || chosenIds.peek().length > 0;
  [anchor.value, chosenIds.value] = [undefined, []];
  return had;
}

function Work({ scene }: { scene: Scene }) {
  const at = cursor.value;
  const next = mode.value === "edit" ? at && cornerAt(at) : at && snappedForWalls(at);
  const ends = [mode.value === "edit" ? undefined : anchor.value, next].filter((end) => end !== undefined);
  return (
    <Acetate scene={scene} class="walls above">
      <path class="chosen" d={pathOf([...chosen.value, ...bent.value])} />
      <path class={`is-${mode.value}`} d={traced(ends)} />
      <path class="grip" d={ends.map((end) => traced([end])).join("")} />
    </Acetate>
  );
}

function Options({ scene }: { scene: Scene }) {
  const doors = chosen.value.filter(isDoor);
  const hint =
    mode.value === "edit"
      ? "Drag a corner to move it. Click a wall to select it, or drag a box round several."
      : mode.value === "wall"
        ? "Click from corner to corner, and twice to stop. Hold Alt not to snap."
        : "Click its two ends. Drawn along a wall, it is cut into it.";
  return (
    <>
      <Choices label="What to draw" of={mode} labels={{ ...TYPES, edit: "Edit" }} />
      {chosen.value.length > 0 ? (
        <div class="buttons">
          <select
            aria-label={`Type of ${counted(chosen.value.length, "wall")}`}
            value={chosen.value.every(({ type }) => type === chosen.value[0]?.type) ? chosen.value[0]?.type : ""}
            onChange={(event) => change(chosen.value, { type: event.currentTarget.value })}
          >
            {Object.entries(TYPES).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
          {doors.length > 0 && (
            <Check
              label="Locked"
              on={doors.every(({ locked }) => locked)}
              set={(locked) => change(doors, { locked })}
            />
          )}
          <button type="button" class="danger" onClick={remove}>
            Remove
          </button>
        </div>
      ) : (
        <p class="hint">{hint}</p>
      )}
      <SceneSwitch scene={scene} name="vision" />
    </>
  );
}
