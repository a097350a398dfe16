/** Freehand, shapes, text and the GM's notes. */
import { signal } from "@preact/signals";
import { isGm, seatId } from "../../session/entities";
import { act } from "../../session/outbox";
import { onMap } from "../../session/view";
import { Choices, Flag } from "../../ui/Choices";
import { button, text } from "../../widgets/build";
import { openForm } from "../../widgets/forms";
import type { Marking } from "../../wire";
import { distance, flat, nearest, onScene, type Point, rounded } from "../geometry";
import { altered } from "../layers/Markings";
import { distanceToDrawing } from "../markings";
import { type Drag, type Pointing, reach, type Tool } from "../tool";
import { erase, Sketch, sketching } from "./sketch";

const MODES = { freehand: "Pen", rectangle: "Box", ellipse: "Oval", text: "Text", shift: "Move", erase: "Erase" };
const COLOURS = {
  Red: "#d9342b",
  Yellow: "#f2b705",
  Green: "#2f9e44",
  Blue: "#1c7ed6",
  White: "#ffffff",
  Black: "#1d1f19",
};
const HINTS = {
  text: "Click where the words go, or on words to change them.",
  note: "Click to leave a note that no player receives.",
  shift: "Drag a drawing to move it.",
  erase: "Click a drawing, or rub across several.",
};
const [STROKE, LETTERS, NOTE_LETTERS, MOST_POINTS] = [0.07, 0.45, 0.28, 1000];

const mode = signal<keyof typeof MODES | "note">("freehand");
const colour = signal(COLOURS.Red);
const filled = signal(false);
const secret = signal(false);

function ownAt(at: Point): Marking | undefined {
  const own = onMap("marking").filter(({ author }) => isGm.value || author === seatId.value);
  return nearest(own, (each) => distanceToDrawing(each, at), reach());
}

function stroke(from: Pointing, shape: "freehand" | "rectangle" | "ellipse"): Drag {
  const start = rounded(onScene(from, from.scene));
  let path: Point[] = [{ x: 0, y: 0 }];
  return sketching((to) => {
    const next = { x: to.x - start.x, y: to.y - start.y };
    if (shape !== "freehand") path = [next];
    else if (distance(next, path.at(-1) ?? next) > reach() / 4) path.push(next);
    if (path.length > MOST_POINTS) path = path.filter((_, index) => index % 2 === 0);
    const looks = { size: STROKE, colour: colour.value, filled: filled.value && shape !== "freehand" };
    return { shape, ...start, points: flat(path), ...looks, hidden: secret.value };
  });
}

function shift(from: Pointing): Drag | undefined {
  const marking = ownAt(from);
  if (!marking) return undefined;
  const place = (to: Point) =>
    rounded(onScene({ x: marking.x + to.x - from.x, y: marking.y + to.y - from.y }, from.scene));
  let saved: Promise<unknown> | undefined;
  return {
    move(to) {
      altered.value = { [marking.id]: place(to) };
    },
    drop(at) {
      saved = act("marking.update", { marking: marking.id, ...place(at) }, "Move a drawing");
    },
    async end() {
      await saved;
      altered.value = {};
    },
  };
}

function rub(from: Pointing): Drag {
  const touched = new Set<Marking>();
  let last: Point = from;
  return {
    move(to) {
      const steps = Math.ceil(distance(last, to) / reach()) || 1;
      for (let step = 0; step <= steps; step++) {
        const found = ownAt({
          x: last.x + ((to.x - last.x) * step) / steps,
          y: last.y + ((to.y - last.y) * step) / steps,
        });
        if (found) touched.add(found);
      }
      last = to;
      altered.value = Object.fromEntries([...touched].map(({ id }) => [id, { colour: "#8884" }]));
    },
    drop: () => erase([...touched]),
    end() {
      altered.value = {};
    },
  };
}

function write(at: Pointing, isNote: boolean): void {
  const old = ownAt(at);
  const fields = [
    text("text", "Words", { multiline: true, max_length: 2000, value: old?.shape === "text" ? old.text : "" }),
  ];
  const looks = isNote
    ? { size: NOTE_LETTERS, colour: COLOURS.Yellow, hidden: true }
    : { size: LETTERS, colour: colour.value, hidden: secret.value };
  const args = { scene: at.scene.id, shape: "text", ...rounded(onScene(at, at.scene)), ...looks };
  openForm(
    old?.shape === "text"
      ? button("Change the words", "marking.update", { submit: "Save", args: { marking: old.id }, fields })
      : button(isNote ? "A note for the GM" : "Write on the map", "marking.create", { submit: "Write", args, fields }),
  );
}

export const drawing: Tool = {
  label: "Draw",
  icon: "pen",
  shortcut: "d",
  drag(from) {
    if (mode.value === "shift") return shift(from);
    if (mode.value === "erase") return rub(from);
    return mode.value === "text" || mode.value === "note" ? undefined : stroke(from, mode.value);
  },
  click(at) {
    const under = ownAt(at);
    if (mode.value === "erase" && under) erase([under]);
    if (mode.value === "text" || mode.value === "note") write(at, mode.value === "note");
  },
  Options: () => (
    <>
      <Choices label="What to draw" of={mode} labels={isGm.value ? { ...MODES, note: "GM note" } : MODES} />
      {["freehand", "rectangle", "ellipse", "text"].includes(mode.value) && (
        <div class="buttons">
          <Swatches />
          {["rectangle", "ellipse"].includes(mode.value) && <Flag label="Filled" of={filled} />}
          {isGm.value && <Flag label="Hidden from players" of={secret} />}
        </div>
      )}
      {mode.value in HINTS && <p class="hint">{HINTS[mode.value as keyof typeof HINTS]}</p>}
    </>
  ),
  Layer: Sketch,
};

function Swatches() {
  const choose = (value: string) => {
    colour.value = value;
  };
  return (
    <fieldset class="swatches" aria-label="Colour">
      {Object.entries(COLOURS).map(([name, value]) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          aria-pressed={colour.value === value}
          style={{ backgroundColor: value }}
          onClick={() => choose(value)}
        />
      ))}
    </fieldset>
  );
}
