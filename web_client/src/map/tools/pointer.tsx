import { signal } from "@preact/signals";
import { isGm } from "../../session/entities";
import { Flag } from "../../ui/Choices";
import { onScene, type Point, placedAt } from "../geometry";
import { ping, showOthers } from "../passing";
import type { Tool } from "../tool";

const gathers = signal(false);
const dot = signal<Point>();

export const pointer: Tool = {
  label: "Point",
  icon: "point",
  shortcut: "p",
  click: (at) => ping(at, at.scene, isGm.value && gathers.value),
  drag: ({ scene }) => ({
    move(to) {
      dot.value = onScene(to, scene);
      showOthers([dot.value], scene);
    },
    end() {
      dot.value = undefined;
      showOthers([], scene);
    },
  }),
  Options: () => (
    <>
      <p class="hint">Click to ping a place, or drag to trace a way. Others see it where they know the map.</p>
      {isGm.value && <Flag label="Bring everyone's view there" of={gathers} />}
    </>
  ),
  Layer: () => (dot.value ? <div class="laser" style={placedAt(dot.value)} /> : null),
};
