import { useEffect, useRef } from "preact/hooks";
import type { Scene } from "../../wire";
import { CROSSROADS, paintCrossroads } from "../art/crossroads";
import { CELL } from "../geometry";

/** The scene's extent, its art and its grid. */
export function Ground({ scene: { columns, rows, art } }: { scene: Scene }) {
  const across = Array.from({ length: rows - 1 }, (_, row) => `M0 ${row + 1}H${columns}`);
  const down = Array.from({ length: columns - 1 }, (_, column) => `M${column + 1} 0V${rows}`);
  return (
    <div class="ground" style={{ width: columns * CELL, height: rows * CELL }}>
      {art === "crossroads" && <Crossroads />}
      <svg class="gridlines" viewBox={`0 0 ${columns} ${rows}`} aria-hidden="true">
        <path d={[...across, ...down].join("")} />
      </svg>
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
