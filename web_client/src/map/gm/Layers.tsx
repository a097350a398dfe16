import type { Scene } from "../../wire";
import { Acetate } from "../layers/Acetate";
import { PaintedFog } from "./fogging";
import { pathOf, walls } from "./walls";

/** What the GM always sees over the ground. With no art, the walls are the floor plan. */
export function Layers({ scene }: { scene: Scene }) {
  return (
    <>
      {!scene.picture && !scene.art && (
        <Acetate scene={scene} class="floor-plan">
          <path d={pathOf(walls.value.filter(({ type }) => type === "wall" || type === "window"))} />
        </Acetate>
      )}
      {scene.fog && <PaintedFog scene={scene} />}
    </>
  );
}
