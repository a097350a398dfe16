import { seatName } from "../../session/entities";
import type { Scene } from "../../wire";
import { paired, placedAt } from "../geometry";
import { pings, pointers } from "../passing";
import { Measure } from "./Measure";

/** Pings, and other people's pointers and rulers. */
export function Passing({ scene }: { scene: Scene }) {
  const here = (each: { scene: string }) => each.scene === scene.id;
  return (
    <>
      {pointers.value.filter(here).map(({ seat, points }) => {
        const path = paired(points);
        return path.length === 1 && path[0] ? (
          <div key={seat} class="laser theirs" style={placedAt(path[0])}>
            <span class="map-label">{seatName(seat)}</span>
          </div>
        ) : (
          <Measure key={seat} path={path} scene={scene} by={seatName(seat)} />
        );
      })}
      {pings.value.filter(here).map((ping) => (
        <div key={ping} class="laser ping" style={placedAt(ping)}>
          <span class="map-label">{seatName(ping.seat)}</span>
        </div>
      ))}
    </>
  );
}
