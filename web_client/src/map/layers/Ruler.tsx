import { find } from "../../session/entities";
import type { Scene } from "../../wire";
import { distance, inUnits, placedAt, snapped } from "../geometry";
import { held } from "../moves";

/** The cell that a dragged token would land in, and how far that is. */
export function Ruler({ scene }: { scene: Scene }) {
  const token = find("token", held.value?.token);
  if (!held.value || !token) return null;
  const to = snapped(held.value, scene);
  return (
    <div class="landing" style={placedAt(to)}>
      <span class="map-label">{inUnits(distance(token, to), scene)}</span>
    </div>
  );
}
