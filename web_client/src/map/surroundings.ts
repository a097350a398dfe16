/** The map in words, for those who cannot see it. */
import { announce } from "../session/notices";
import { tokens } from "../session/view";
import type { Scene, Token } from "../wire";
import { doors, middleOf } from "./doors";
import { bearing, distance, inUnits, type Point } from "./geometry";
import { cellName } from "./grid";

const NEARBY_CELLS = 6;

export function sayWhere(token: Token, scene: Scene): void {
  const closest = (things: (Point & { name: string })[], most: number) =>
    things
      .map((thing) => ({ thing, cells: distance(thing, token) }))
      .filter(({ cells }) => cells <= NEARBY_CELLS)
      .sort((a, b) => a.cells - b.cells)
      .slice(0, most)
      .map(
        ({ thing, cells }) => `${thing.name} ${cells ? `${inUnits(cells, scene)} ${bearing(token, thing)}` : "here"}`,
      );
  const others = tokens.value.filter(({ id }) => id !== token.id);
  const ways = doors.value.map((door) => ({ ...middleOf(door), name: door.open ? "an open door" : "a shut door" }));
  const nearby = [...closest(others, 3), ...closest(ways, 2)];
  announce(`${token.name} is at ${cellName(token, scene)}.${nearby.length ? ` Nearby: ${nearby.join(", ")}.` : ""}`);
}
