import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { all } from "../../session/entities";
import { onMap, viewedAs } from "../../session/view";
import { clamp } from "../../ui/format";
import type { Entities, Scene, Squares } from "../../wire";
import { CELL } from "../geometry";

/** How much of what is remembered shows through. */
const REMEMBERED = 0.42;
const INK = [9, 10, 14];
/** How strongly a light colours the ground right under it. */
const TINT = 0.5;

/** A player's view: black where they have never looked, dim where they have, and clear where they see now. */
export function Fog({ scene }: { scene: Scene }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const sight = useComputed(() => viewedAs.value ?? { outlook: all("outlook")[0], explored: all("explored") }).value;
  const lights = useComputed(() => onMap("light")).value;
  const perCell = sight.outlook?.per_cell ?? 1;
  useLayoutEffect(() => {
    const [width, height] = [scene.columns * perCell, scene.rows * perCell];
    const area = (parts: Squares[]) => softened(filled(parts, width, height), width, perCell >= 12 ? 2 : 1);
    const [seen, known] = [area(sight.outlook ? [sight.outlook] : []), area(sight.explored)];
    const image = new ImageData(width, height);
    for (let at = 0; at < seen.length; at++) {
      const clear = Math.max(seen[at] ?? 0, REMEMBERED * (known[at] ?? 0));
      for (let channel = 0; channel < 3; channel++) image.data[4 * at + channel] = INK[channel] ?? 0;
      image.data[4 * at + 3] = 255 * (1 - clear);
    }
    for (const light of lights) tint(image, seen, light, perCell);
    if (canvas.current) Object.assign(canvas.current, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
  }, [sight, lights, perCell, scene.columns, scene.rows]);
  return <canvas ref={canvas} class="fog" style={{ width: scene.columns * CELL, height: scene.rows * CELL }} />;
}

/** Lays a light's colour under the fog, only where the player sees now. */
function tint({ data, width, height }: ImageData, seen: Float32Array, light: Entities["light"], perCell: number): void {
  const [x, y, radius] = [light.x * perCell, light.y * perCell, light.radius * perCell];
  const colour = [1, 3, 5].map((at) => Number.parseInt(light.colour.slice(at, at + 2), 16));
  for (let row = Math.max(0, Math.floor(y - radius)); row < Math.min(height, y + radius); row++) {
    for (let column = Math.max(0, Math.floor(x - radius)); column < Math.min(width, x + radius); column++) {
      const at = row * width + column;
      if (!seen[at]) continue;
      const above = (data[4 * at + 3] ?? 0) / 255;
      const own = (1 - above) * TINT * (1 - Math.hypot(column + 0.5 - x, row + 0.5 - y) / radius);
      if (own <= 0) continue;
      for (let channel = 0; channel < 3; channel++)
        data[4 * at + channel] = (above * (data[4 * at + channel] ?? 0) + own * (colour[channel] ?? 0)) / (above + own);
      data[4 * at + 3] = 255 * (above + own);
    }
  }
}

function filled(parts: Squares[], width: number, height: number): Float32Array {
  const squares = new Float32Array(width * height);
  for (const part of parts) {
    let at = 0;
    for (const [index, run] of part.runs.entries()) {
      for (let each = at; index % 2 && each < at + run; each++) {
        const [x, y] = [part.left + (each % part.width), part.top + Math.floor(each / part.width)];
        if (x >= 0 && x < width) squares[y * width + x] = 1;
      }
      at += run;
    }
  }
  return squares;
}

/** Fades each edge inwards, since the art stops dead there. The scene's own border is no edge. */
function softened(squares: Float32Array, width: number, reach: number): Float32Array {
  const height = squares.length / width;
  const across = new Float32Array(squares.length);
  for (let at = 0; at < squares.length; at++) {
    const x = at % width;
    let sum = 0;
    for (let step = -reach; step <= reach; step++) sum += squares[at - x + clamp(x + step, 0, width - 1)] ?? 0;
    across[at] = sum;
  }
  return squares.map((inside, at) => {
    if (!inside) return 0;
    const y = Math.floor(at / width);
    let sum = 0;
    for (let step = -reach; step <= reach; step++)
      sum += across[at + (clamp(y + step, 0, height - 1) - y) * width] ?? 0;
    return Math.max(0.08, (2 * sum) / (2 * reach + 1) ** 2 - 1);
  });
}
