import { computed } from "@preact/signals";
import { announce, notify } from "../session/notices";
import { act } from "../session/outbox";
import { onMap } from "../session/view";
import type { Wall } from "../wire";
import { distanceToLine, endsOf, midway, nearest, type Point } from "./geometry";

const ARMS_REACH = 2;

export const isDoor = ({ type }: Wall) => type === "door" || type === "secret";
export const doors = computed(() => onMap("wall").filter(isDoor));
export const middleOf = (door: Wall) => midway(...endsOf(door));

export async function workDoor({ id, open }: Wall): Promise<void> {
  const answer = await act("door.set", { wall: id, open: !open }, open ? "Shut a door" : "Open a door");
  if (answer.ok) announce(open ? "The door is shut." : "The door is open.");
}

export function workNearestDoor(from: Point): void {
  const door = nearest(doors.value, (each) => distanceToLine(from, ...endsOf(each)), ARMS_REACH);
  if (door) void workDoor(door);
  else notify("No door is within reach.");
}
