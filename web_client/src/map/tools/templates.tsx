/** Areas of effect. Those who stand in one become the targets. */
import { signal } from "@preact/signals";
import { find, isGm, seatId } from "../../session/entities";
import { announce } from "../../session/notices";
import { marked, onMap, tokens } from "../../session/view";
import { Choices, Flag } from "../../ui/Choices";
import { aimAtAll } from "../../widgets/forms";
import { angleTo, distance, flat, nearest, onScene, rounded } from "../geometry";
import { cornerNear, snapped } from "../grid";
import { covers, type Drawing, isTemplate } from "../markings";
import type { Pointing, Tool } from "../tool";
import { erase, Sketch, sketching } from "./sketch";

const SHAPES = { circle: "Circle", cone: "Cone", line: "Line", square: "Square" };
const COLOUR = "#e8590c";

const shape = signal<keyof typeof SHAPES>("circle");
const secret = signal(false);
const latest = signal<string>();

/** A cone or a line spares whoever it starts from. */
const caught = (drawing: Drawing) =>
  tokens.value
    .filter((token) => covers(drawing, token))
    .filter((token) => ["circle", "square"].includes(drawing.shape) || distance(token, drawing) > 0.01)
    .sort((a, b) => distance(a, drawing) - distance(b, drawing));

function aim(id: string, drawing: Drawing): void {
  latest.value = id;
  aimAtAll(caught(drawing).flatMap(({ character }) => character ?? []));
  announce(whoIsIn(drawing));
}

function whoIsIn(drawing: Drawing): string {
  const names = caught(drawing).map(({ name }) => name);
  return names.length > 0 ? `In the area: ${names.join(", ")}.` : "Nobody is in the area.";
}

function origin(at: Pointing) {
  const points = at.free ? [] : [at.token ?? snapped(at, at.scene), cornerNear(at, at.scene)];
  return rounded(onScene(nearest(points, (point) => distance(point, at), 1) ?? at, at.scene));
}

const removable = () =>
  onMap("marking").filter((each) => isTemplate(each) && (isGm.value || each.author === seatId.value));

function clear(): void {
  marked.value = [];
  erase(removable());
}

export const templates: Tool = {
  label: "Area",
  icon: "area",
  shortcut: "a",
  drag(from) {
    const start = origin(from);
    return sketching((to) => {
      const exact = to.free || to.scene.grid === "none";
      const length = exact ? distance(start, to) : Math.max(1, Math.round(distance(start, to)));
      const angle = shape.value === "square" && !exact ? 0 : angleTo(start, to);
      const points = flat([{ x: length * Math.cos(angle), y: length * Math.sin(angle) }]);
      return { shape: shape.value, ...start, points, size: 1, colour: COLOUR, filled: true, hidden: secret.value };
    }, aim);
  },
  click(at) {
    const under = onMap("marking").findLast((each) => isTemplate(each) && covers(each, at));
    if (under) aim(under.id, under);
  },
  remove: clear,
  Options() {
    const template = find("marking", latest.value);
    return (
      <>
        <div class="buttons">
          <Choices label="Shape" of={shape} labels={SHAPES} />
          <button type="button" disabled={removable().length === 0} onClick={clear}>
            Clear areas
          </button>
        </div>
        {isGm.value && <Flag label="Hidden from players" of={secret} />}
        {template && <p>{whoIsIn(template)}</p>}
        <p class="hint">Drag out from where it starts. Those inside become the targets of your next action.</p>
      </>
    );
  },
  Layer: Sketch,
};
