/** With no tool in hand: selecting and carrying tokens, working doors, and panning. */
import { signal } from "@preact/signals";
import { mayUse } from "../../session/entities";
import { announce } from "../../session/notices";
import { selectedTokens, selectTokens, tokens } from "../../session/view";
import { counted } from "../../ui/format";
import { aimAt } from "../../widgets/forms";
import { spotWanted } from "../../widgets/SpotInput";
import type { Token } from "../../wire";
import { workDoor } from "../doors";
import { distance, inBox, onScene, type Point, rounded } from "../geometry";
import { snapped } from "../grid";
import { boxDrag } from "../layers/Box";
import { Measure } from "../layers/Measure";
import { canMove, held, move } from "../moves";
import { ping, relay } from "../passing";
import { type Drag, type Pointing, type Tool, takeUp } from "../tool";

/** In cells: how often the way that the pointer took is noted. */
const TRAIL_STEP = 0.25;
const MOST_WAYPOINTS = 200;

const route = signal<Point[]>([]);
const relayDrag = relay("drag");

/** A token is a place or a target while a form wants one. Otherwise it is selected. */
export function choose(token: Token, adding = false): void {
  const others = selectedTokens.value.filter(({ id }) => id !== token.id);
  if (spotWanted.value) spotWanted.value(token);
  else if (aimAt(token.character)) announce(`Target: ${token.name}.`);
  else if (!adding) selectTokens([token]);
  else selectTokens(others.length < selectedTokens.value.length ? others : [...others, token]);
}

function carry(lead: Token, grip: Pointing): Drag {
  const { scene } = grip;
  const group = selectedTokens.value.includes(lead) ? selectedTokens.value.filter(canMove) : [lead];
  const [via, trail]: [Point[], Point[]] = [[], []];
  let dropped = false;
  // A large token is carried by where it was gripped.
  const centre = (at: Point) => (lead.size > 1 ? { x: at.x + lead.x - grip.x, y: at.y + lead.y - grip.y } : at);
  const beside = (token: Token, { x, y }: Point) =>
    onScene({ x: x + token.x - lead.x, y: y + token.y - lead.y }, scene);
  const landing = (at: Pointing, token = lead) =>
    at.free
      ? rounded(beside(token, centre(at)))
      : snapped(beside(token, snapped(centre(at), scene, lead.size)), scene, token.size);
  return {
    move(to) {
      const at = onScene(centre(to), scene);
      held.value = Object.fromEntries(group.map((token) => [token.id, beside(token, at)]));
      route.value = [lead, ...via, landing(to)];
      if (distance(trail.at(-1) ?? lead, at) >= TRAIL_STEP) trail.push(at);
      relayDrag({ token: lead.id, ...rounded(at) }, true);
    },
    bend(at) {
      if (distance(via.at(-1) ?? lead, landing(at)) > 0) via.push(landing(at));
    },
    async drop(at) {
      if (distance(landing(at), lead) === 0 && via.length === 0) return;
      dropped = true;
      relayDrag({ token: lead.id, ...landing(at) }, false);
      const by = (points: Point[]) =>
        group.map((token) => ({
          token,
          to: landing(at, token),
          via: points.map((each) => rounded(beside(token, each))),
        }));
      const thinned = trail.filter((_, index) => index % Math.ceil(trail.length / MOST_WAYPOINTS) === 0);
      if (!(await move(by(via), trail.length > 1 ? by(thinned) : undefined))) putBack(lead);
    },
    end() {
      [held.value, route.value] = [{}, []];
      if (!dropped) putBack(lead);
    },
  };
}

const putBack = ({ id, x, y }: Token) => relayDrag({ token: id, x, y }, false);

const selectWithin = (from: Pointing) =>
  boxDrag(from, (to) => {
    const inside = tokens.value.filter((token) => inBox(token, from, to) && mayUse(token));
    selectTokens(inside);
    announce(`${counted(inside.length, "token")} selected.`);
    takeUp();
  });

export const moving: Tool = {
  label: "Move",
  icon: "hand",
  shortcut: "v",
  drag(from) {
    if (from.token && canMove(from.token)) return carry(from.token, from);
    return from.adding ? selectWithin(from) : undefined;
  },
  click(at, twice) {
    if (at.token) choose(at.token, at.adding);
    else if (spotWanted.value) spotWanted.value(at);
    else if (at.door) void workDoor(at.door);
    else if (twice) ping(at, at.scene);
    else if (!at.adding) selectTokens([]);
  },
  Layer: ({ scene }) => <Measure path={route.value} scene={scene} />,
};

/** For a finger, which has no Shift. */
export const boxing: Tool = {
  label: "Select several",
  icon: "fit",
  drag: selectWithin,
  Options: () => <p class="hint">Drag a box round the tokens.</p>,
};
