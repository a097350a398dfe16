import type { Scene } from "../../wire";
import { inUnits, lengthOf, type Point, placedAt, traced } from "../geometry";
import { Acetate } from "./Acetate";

/** A way across the map, and how long it is. */
export function Measure({ path, scene, by }: { path: Point[]; scene: Scene; by?: string }) {
  const last = path.at(-1);
  return last ? (
    <>
      <Acetate scene={scene} class="measure">
        <path class="casing" d={traced(path)} />
        <path d={traced(path)} />
        <path class="dots" d={path.map((point) => traced([point])).join("")} />
      </Acetate>
      <div class="landing" style={placedAt(last)}>
        <span class="map-label">{(by ? `${by}: ` : "") + inUnits(lengthOf(path), scene)}</span>
      </div>
    </>
  ) : null;
}
