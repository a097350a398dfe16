import { signal } from "@preact/signals";
import { onMap } from "../../session/view";
import { classes } from "../../ui/format";
import type { Scene } from "../../wire";
import { CELL, inUnits, traced } from "../geometry";
import { type Drawing, isTemplate, linesOf, outline } from "../markings";
import { Acetate } from "./Acetate";

/** How drawings look while a tool is at work on them, by id. */
export const altered = signal<Record<string, Partial<Drawing> | undefined>>({});

export function Markings({ scene }: { scene: Scene }) {
  return (
    <Acetate scene={scene} class="markings">
      {onMap("marking").map((marking) => (
        <MarkingView key={marking.id} drawing={{ ...marking, ...altered.value[marking.id] }} scene={scene} />
      ))}
    </Acetate>
  );
}

export function MarkingView({ drawing, scene }: { drawing: Drawing; scene: Scene }) {
  const { shape, x, y, size, points, hidden, colour } = drawing;
  const template = isTemplate(drawing);
  // Letters are set in pixels and scaled down, since browsers round a font that is under one unit high.
  const words = (lines: string[], left: number, top: number, height: number) => (
    <text transform={`translate(${left} ${top}) scale(${1 / CELL})`} font-size={height * CELL}>
      {lines.map((line, index) => (
        <tspan key={index} x={0} y={`${1.2 * index + 0.35}em`}>
          {line}
        </tspan>
      ))}
    </text>
  );
  const across = Math.hypot(points[0] ?? 0, points[1] ?? 0) * (shape === "square" ? 2 : 1);
  return (
    <g
      class={classes("marking", hidden && "secret", drawing.filled && "filled", isDark(colour) && "dark")}
      style={{ color: colour }}
    >
      {shape !== "text" && <path d={traced(outline(drawing))} stroke-width={template ? 0.04 : size} />}
      {shape === "text" && hidden && <path class="slip" d={traced(outline(drawing))} />}
      {shape === "text" && words(linesOf(drawing), x, y, size)}
      {template && words([inUnits(across, scene)], x + (points[0] ?? 0), y + (points[1] ?? 0), 0.3)}
    </g>
  );
}

/** By its green, which is most of how bright a colour looks. */
const isDark = (colour: string) => Number.parseInt(colour.slice(3, 5), 16) < 0xa0;
