/** Fog that the GM paints, and sees through. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { act } from "../../session/outbox";
import { onMap } from "../../session/view";
import { Choices } from "../../ui/Choices";
import type { Scene } from "../../wire";
import { inCells } from "../camera";
import { boxOf, CELL, distance, flat, type Point, paired, traced } from "../geometry";
import { cornerNear } from "../grid";
import { Acetate } from "../layers/Acetate";
import { type Pointing, reach, type Tool } from "../tool";
import { SceneSwitch } from "./SceneSwitch";

const BRUSH_PIXELS = 56;
const MOST_POINTS = 1000;
const CANVAS_PIXELS = 1536;

const paint = signal<"clear" | "cover">("clear");
const shape = signal<"box" | "brush" | "outline">("box");
const stroke = signal<{ path: Point[]; width: number }>();

const brushWidth = () => (shape.value === "brush" ? Math.min(100, inCells(BRUSH_PIXELS)) : 0);

function corner(at: Pointing): Point {
  const crossing = cornerNear(at, at.scene);
  return !at.free && distance(crossing, at) <= reach() ? crossing : at;
}

function apply(path: Point[], width: number, scene: Scene): void {
  if (path.length < (width ? 1 : 3)) return;
  void act("fog.paint", { scene: scene.id, points: flat(path), width, clears: paint.value === "clear" }, "Paint fog");
}

export const fogging: Tool = {
  label: "Fog",
  icon: "cloud",
  shortcut: "f",
  click: (at) => at.scene.fog && apply([at], brushWidth(), at.scene),
  drag(from) {
    if (!from.scene.fog) return undefined;
    const width = brushWidth();
    let path: Point[] = [from];
    return {
      move(to) {
        if (shape.value === "box") path = boxOf(corner(from), corner(to));
        else if (distance(to, path.at(-1) ?? to) > reach() / 2) path.push(to);
        if (path.length > MOST_POINTS) path = path.filter((_, index) => index % 2 === 0);
        stroke.value = { path, width };
      },
      drop: ({ scene }) => apply(path, width, scene),
      end() {
        stroke.value = undefined;
      },
    };
  },
  Options: ({ scene }) => (
    <>
      {scene.fog && (
        <div class="buttons">
          <Choices label="Paint" of={paint} labels={{ clear: "Clear", cover: "Cover" }} />
          <Choices label="Shape" of={shape} labels={{ box: "Box", brush: "Brush", outline: "Outline" }} />
        </div>
      )}
      <p class="hint">
        {scene.fog
          ? "Drag on the map. What looks shaded to you is black to players."
          : "Painted fog covers the whole scene, and you clear it as the players go."}
      </p>
      <div class="buttons">
        <SceneSwitch scene={scene} name="fog" />
        {(scene.fog || scene.vision) && (
          <button
            type="button"
            title="Covers the scene again, and players forget what they explored."
            onClick={() => act("fog.reset", { scene: scene.id }, "Reset the fog")}
          >
            Reset the fog
          </button>
        )}
      </div>
    </>
  ),
  Layer({ scene }) {
    const { path = [], width } = stroke.value ?? {};
    return (
      <Acetate scene={scene} class="above">
        {width ? (
          <path class="brush" d={traced(path)} stroke-width={width} />
        ) : (
          path.length > 0 && <path class="outline" d={`${traced(path)}z`} />
        )}
      </Acetate>
    );
  },
};

export function PaintedFog({ scene: { columns, rows } }: { scene: Scene }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const patches = onMap("fog_patch").sort((a, b) => a.id.localeCompare(b.id));
  useLayoutEffect(() => {
    const scale = Math.min(CELL, CANVAS_PIXELS / Math.max(columns, rows));
    const size = { width: Math.ceil(columns * scale), height: Math.ceil(rows * scale) };
    const pen = canvas.current && Object.assign(canvas.current, size).getContext("2d");
    if (!pen) return;
    Object.assign(pen, { fillStyle: "#10131f", strokeStyle: "#10131f", lineCap: "round", lineJoin: "round" });
    pen.scale(size.width / columns, size.height / rows);
    pen.fillRect(0, 0, columns, rows);
    for (const { points = [], width, clears } of patches) {
      const path = new Path2D(traced(paired(points)));
      Object.assign(pen, { globalCompositeOperation: clears ? "destination-out" : "source-over", lineWidth: width });
      if (width) pen.stroke(path);
      else pen.fill(path);
    }
  });
  return <canvas ref={canvas} class="painted-fog" style={{ width: columns * CELL, height: rows * CELL }} />;
}
