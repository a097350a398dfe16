/** The demo's scene: two dirt roads, a copse, a pond, a barley field and a camp. */
import { Brush, smooth } from "./brush";

export const CROSSROADS = { columns: 20, rows: 14 };
const PIXELS_PER_CELL = 96;
const INK = "#2f3d2699";

const TREES: [x: number, y: number, radius: number][] = [
  [13.2, 1.2, 0.95],
  [14.9, 0.8, 1.05],
  [16.6, 1.5, 1.2],
  [18.6, 0.7, 1.1],
  [14.6, 2.2, 0.75],
  [13.2, 2.9, 0.8],
  [18.2, 2.9, 0.9],
  [16.1, 3.3, 1.0],
  [13.5, 4.5, 0.62],
  [15.4, 4.7, 0.7],
  [17.2, 4.6, 0.45],
  [0.7, 0.8, 1.15],
  [7.9, 1.3, 0.8],
  [8.8, 2.3, 0.4],
  [0.9, 4.6, 0.45],
  [19.2, 10.2, 0.8],
  [18.5, 12.7, 1.25],
  [16.6, 13.4, 0.7],
  [13, 12.8, 0.45],
];

export function paintCrossroads(canvas: HTMLCanvasElement): void {
  canvas.width = CROSSROADS.columns * PIXELS_PER_CELL;
  canvas.height = CROSSROADS.rows * PIXELS_PER_CELL;
  const context = canvas.getContext("2d");
  if (!context) return;
  context.scale(PIXELS_PER_CELL, PIXELS_PER_CELL);
  const brush = new Brush(context);
  for (const paint of [meadow, pond, field, roads, camp, signpost]) paint(brush);
  trees(brush);
}

function meadow(brush: Brush): void {
  brush.fill(new Path2D("M0 0H20V14H0z"), "#93ab69");
  for (let patch = 0; patch < 70; patch++) {
    const shape = brush.blob(brush.between(0, 20), brush.between(0, 14), brush.between(0.6, 2), 11, 0.35, 0.7);
    brush.fill(shape, brush.oneOf(["#aabd7638", "#7d9a5c30", "#b9c27c28"]));
  }
  brush.fill(brush.blob(15.6, 2.4, 3.5, 16, 0.1, 0.88), "#5d7a4a66");
  for (let tuft = 0; tuft < 420; tuft++) {
    const at = `M${brush.between(0, 20)} ${brush.between(0, 14)}`;
    brush.stroke(new Path2D(`${at}l-.05-.08m.1.08v-.12m.05.12.05-.08`), brush.oneOf(["#64824a88", "#c3d18c88"]), 0.02);
  }
  for (let bed = 0; bed < 22; bed++) {
    const [x, y, colour] = [brush.between(0, 20), brush.between(0, 14), brush.oneOf(["#f6f1dc", "#f0d16b", "#c9b3dc"])];
    for (let flower = 0; flower < 7; flower++) {
      brush.fill(brush.blob(x + brush.between(-0.45, 0.45), y + brush.between(-0.3, 0.3), 0.035, 5), colour);
    }
  }
}

function roads(brush: Brush): void {
  const corners = [-1, 6, 10, 6, 10, -1, 12, -1, 12, 6, 21, 6, 21, 8, 12, 8, 12, 15, 10, 15, 10, 8, -1, 8, -1, 6];
  const edge: [number, number][] = [];
  for (let index = 0; index < corners.length - 2; index += 2) {
    const [x = 0, y = 0, toX = 0, toY = 0] = corners.slice(index);
    const steps = Math.ceil(Math.hypot(toX - x, toY - y) * 1.6);
    for (let step = 1; step < steps; step++) {
      const along = (from: number, to: number) => from + ((to - from) * step) / steps + brush.between(-0.08, 0.08);
      edge.push([along(x, toX), along(y, toY)]);
    }
  }
  const road = smooth(edge);
  brush.stroke(road, "#b4b47788", 0.4);
  brush.fill(road, "#d6c094");
  brush.stroke(road, "#8d7c5277", 0.035);
  for (let mark = 0; mark < 90; mark++) {
    const [along, rut] = [brush.between(-1, 20), (mark % 2 ? 0.55 : 1.45) + brush.between(-0.09, 0.09)];
    const [length, bend] = [brush.between(0.8, 2.2), brush.between(-0.06, 0.06)];
    const line =
      mark % 5 < 3
        ? `M${along} ${6 + rut}q${length / 2} ${bend} ${length} 0`
        : `M${10 + rut} ${along * 0.7}q${bend} ${length / 2} 0 ${length}`;
    brush.stroke(new Path2D(line), "#a88e6038", brush.between(0.03, 0.12));
  }
  for (let pebble = 0; pebble < 130; pebble++) {
    const [along, across] = [brush.between(0, 20), brush.between(0.1, 1.9)];
    const [x, y] = pebble % 5 < 3 ? [along, 6 + across] : [10 + across, along * 0.7];
    brush.fill(brush.blob(x, y, brush.between(0.02, 0.055), 5), brush.oneOf(["#a8966f", "#ebdcb8"]));
  }
}

function stone(brush: Brush, x: number, y: number, radius: number): void {
  const shape = brush.blob(x, y, radius, 6, 0.2);
  brush.shadow(shape, radius * 0.25);
  brush.fill(shape, brush.oneOf(["#aaa89b", "#bab7a8", "#99998f"]), INK);
  brush.fill(brush.blob(x - radius * 0.2, y - radius * 0.2, radius * 0.45, 5), "#ffffff30");
}

function pond(brush: Brush): void {
  const water = brush.blob(4.3, 3, 2.15, 10, 0.17, 0.68);
  brush.stroke(water, "#6f8d5666", 0.7);
  brush.stroke(water, "#c9bd8e", 0.3);
  brush.fill(water, "#82b2b0", INK);
  brush.fill(brush.blob(4.3, 3, 1.55, 9, 0.15, 0.62), "#6ca1a6");
  brush.fill(brush.blob(4.4, 3, 0.9, 8, 0.2, 0.58), "#5f949e");
  for (let ripple = 0; ripple < 9; ripple++) {
    const at = `M${brush.between(3, 5.2)} ${brush.between(2.2, 3.8)}`;
    brush.stroke(new Path2D(`${at}q.1.06.2 0t.2 0`), "#e4f3ee88", 0.02);
  }
  for (let pad = 0; pad < 6; pad++) {
    brush.fill(brush.blob(brush.between(4.9, 5.7), brush.between(2.6, 3.6), brush.between(0.09, 0.15)), "#7fa85f", INK);
  }
  for (let reed = 0; reed < 30; reed++) {
    const along = brush.between(0, 1);
    const at = `M${2.3 + along * 1.2 + brush.between(-0.2, 0.2)} ${3.3 + along + brush.between(-0.15, 0.15)}`;
    brush.stroke(new Path2D(`${at}q0-.2 ${brush.between(-0.12, 0.12)} -.36`), "#4c6838", 0.028);
  }
  stone(brush, 6.5, 4, 0.3);
  stone(brush, 6.9, 3.65, 0.17);
}

function field(brush: Brush): void {
  brush.fill(new Path2D("M0 9.5H8.5V14H0z"), "#b89f5e");
  for (let y = 9.95; y < 14.2; y += 0.42) {
    brush.stroke(new Path2D(`M0 ${y}H8`), "#d8bf6c", 0.27);
    const ears = new Path2D();
    for (let x = 0; x < 8; x += brush.between(0.08, 0.2)) {
      ears.moveTo(x, y + brush.between(0.02, 0.1));
      ears.lineTo(x + 0.06, y - brush.between(0.05, 0.15));
    }
    brush.stroke(ears, "#efdc95", 0.03);
  }
  for (let along = 0; along < 13.2; along += brush.between(0.27, 0.36)) {
    const [x, y] = along < 8.5 ? [along, 9.5] : [8.5, along + 1];
    const isGate = along > 4 && along < 5.1;
    if (!isGate) stone(brush, x, y + brush.between(-0.04, 0.04), brush.between(0.18, 0.24));
  }
}

function timber(brush: Brush, line: string, width: number): void {
  const path = new Path2D(line);
  brush.stroke(path, "#4c3a26", width + 0.05);
  brush.stroke(path, "#96714a", width);
}

function camp(brush: Brush): void {
  brush.fill(brush.blob(15.2, 10.6, 1.6, 12, 0.18, 0.8), "#b7b27c99");
  brush.fill(brush.blob(14.7, 10.5, 0.36), "#544a40");
  for (let index = 0; index < 9; index++) {
    stone(brush, 14.7 + Math.cos(index * 0.7) * 0.38, 10.5 + Math.sin(index * 0.7) * 0.38, 0.11);
  }
  brush.fill(brush.scallop(14.7, 10.5, 0.19, 6), "#e0803c");
  brush.fill(brush.scallop(14.7, 10.5, 0.1, 5), "#f7d26a");
  timber(brush, "M13.6 10.2l.15 1", 0.2);
  timber(brush, "M14.4 11.6l1 .05", 0.2);
  const tent = new Path2D("M15.6 9.6l1.5-.4.35 1.3-1.5.4z");
  brush.shadow(tent, 0.14);
  brush.fill(tent, "#ece0c2", INK);
  brush.fill(new Path2D("M15.775 10.25l1.5-.4.175.65-1.5.4z"), "#c9b992", INK);
  timber(brush, "M15.65 10.283l1.75-.466", 0.03);
}

function signpost(brush: Brush): void {
  for (const arm of ["M9.3 5.2h-.65l-.14.1.14.1h.65z", "M9.2 5.3v-.65l.1-.14.1.14v.65z"]) {
    brush.shadow(new Path2D(arm), 0.12);
    brush.fill(new Path2D(arm), "#b58c5a", "#4c3a26");
  }
  brush.fill(brush.blob(9.3, 5.3, 0.14, 8, 0.03), "#80603c", "#4c3a26");
  stone(brush, 12.6, 8.6, 0.26);
  stone(brush, 12.95, 8.8, 0.14);
}

function trees(brush: Brush): void {
  const crowns = TREES.map(([x, y, radius]) => brush.scallop(x, y, radius, Math.round(7 + radius * 6)));
  for (const crown of crowns) brush.shadow(crown, 0.2);
  for (const [index, [x, y, radius]] of TREES.entries()) {
    const [hue, shade] = index % 7 === 6 ? [42, 8] : [brush.between(92, 125), 0];
    const leaves = (light: number) => `hsl(${hue - light} ${30 + shade * 2.5}% ${31 + shade + light}%)`;
    brush.fill(crowns[index] ?? new Path2D(), leaves(0), INK);
    brush.fill(brush.scallop(x - radius * 0.1, y - radius * 0.12, radius * 0.74, 10), leaves(6));
    brush.fill(brush.scallop(x - radius * 0.22, y - radius * 0.25, radius * 0.42, 7), leaves(12));
    for (let leaf = 0; leaf < radius * 12; leaf++) {
      const at = `M${x + brush.between(-0.6, 0.5) * radius} ${y + brush.between(-0.6, 0.55) * radius}`;
      brush.stroke(new Path2D(`${at}q.07.08.15 0`), "#22351d44", 0.02);
    }
  }
}
