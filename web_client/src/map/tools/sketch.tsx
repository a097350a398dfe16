/** A drawing that is being made, and is shown until the server has it. */
import { signal } from "@preact/signals";
import { act } from "../../session/outbox";
import type { Marking, Scene } from "../../wire";
import { Acetate } from "../layers/Acetate";
import { MarkingView } from "../layers/Markings";
import type { Drawing } from "../markings";
import type { Drag, Pointing } from "../tool";

const sketch = signal<Drawing>();

export const Sketch = ({ scene }: { scene: Scene }) =>
  sketch.value ? (
    <Acetate scene={scene}>
      <MarkingView drawing={sketch.value} scene={scene} />
    </Acetate>
  ) : null;

export function sketching(shape: (to: Pointing) => Drawing, made?: (id: string, drawing: Drawing) => void): Drag {
  let saving = false;
  return {
    move(to) {
      sketch.value = shape(to);
    },
    async drop(at) {
      const drawing = sketch.value;
      if (!drawing?.points.some(Boolean)) return;
      saving = true;
      const answer = await act<{ id: string }>("marking.create", { scene: at.scene.id, ...drawing }, "Draw on the map");
      if (sketch.value === drawing) sketch.value = undefined;
      if (answer.ok) made?.(answer.result.id, drawing);
    },
    end() {
      if (!saving) sketch.value = undefined;
    },
  };
}

export function erase(markings: Marking[]): void {
  if (markings.length > 0) void act("marking.delete", { markings: markings.map(({ id }) => id) }, "Erase");
}
