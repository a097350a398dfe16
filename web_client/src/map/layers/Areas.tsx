import { onMap } from "../../session/view";
import { valuesWhere } from "../../widgets/forms";
import type { Position, Scene } from "../../wire";
import { CELL, placedAt } from "../geometry";

/** Circles that rules have put on the ground, and the places picked in the open form. */
export function Areas({ scene }: { scene: Scene }) {
  const spots = valuesWhere((field) => field.type === "spot") as Position[];
  return (
    <>
      {onMap("area").map((area) => (
        <div key={area.id} class="area" style={{ ...placedAt(area), "--radius": `${area.radius * CELL}px` }}>
          <span class="map-label">{area.label}</span>
        </div>
      ))}
      {spots.map(
        (spot, index) => spot.scene === scene.id && <div key={index} class="spot-mark" style={placedAt(spot)} />,
      )}
    </>
  );
}
