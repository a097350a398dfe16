import { useEffect, useRef } from "preact/hooks";
import { classes } from "../../ui/format";
import type { Scene } from "../../wire";
import { CROSSROADS, paintCrossroads } from "../art/crossroads";
import { CELL } from "../geometry";
import { gridTile } from "../grid";
import { Acetate } from "./Acetate";
import { PictureView } from "./Picture";

/** The scene's extent, its art and its grid. */
export function Ground({ scene }: { scene: Scene }) {
  const { columns, rows, art, picture } = scene;
  const { size, path } = gridTile(scene);
  return (
    <div class={classes("ground", picture && "pictured")} style={{ width: columns * CELL, height: rows * CELL }}>
      {art === "crossroads" && <Crossroads />}
      {picture && <PictureView key={picture.key} scene={scene} picture={picture} />}
      <Acetate scene={scene} class="gridlines">
        <pattern id="grid" patternUnits="userSpaceOnUse" width={size.x} height={size.y}>
          <path d={path} />
        </pattern>
        {scene.grid !== "none" && <rect width={columns} height={rows} fill="url(#grid)" />}
      </Acetate>
    </div>
  );
}

function Crossroads() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (canvas.current) paintCrossroads(canvas.current);
  }, []);
  return <canvas ref={canvas} style={{ width: CROSSROADS.columns * CELL, height: CROSSROADS.rows * CELL }} />;
}
