import { signal } from "@preact/signals";
import type { Scene } from "../../wire";
import { boxOf, type Point, traced } from "../geometry";
import type { Drag, Pointing } from "../tool";
import { Acetate } from "./Acetate";

const box = signal<Point[]>();

/** A box that is dragged out round some things. */
export const boxDrag = (from: Point, drop: (to: Pointing) => void): Drag => ({
  move(to) {
    box.value = boxOf(from, to);
  },
  drop,
  end() {
    box.value = undefined;
  },
});

export const Box = ({ scene }: { scene: Scene }) =>
  box.value ? (
    <Acetate scene={scene} class="above">
      <path class="outline" d={`${traced(box.value)}z`} />
    </Acetate>
  ) : null;
