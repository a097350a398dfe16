/** Hand-drawn shapes for a canvas whose unit is one cell. Seeded, so that every screen shows the same picture. */
export class Brush {
  private seed = 7;

  constructor(readonly canvas: CanvasRenderingContext2D) {
    canvas.lineCap = canvas.lineJoin = "round";
  }

  between(least: number, most: number): number {
    this.seed = (this.seed * 48271) % 2147483647;
    return least + ((most - least) * this.seed) / 2147483647;
  }

  oneOf(colours: string[]): string {
    return colours[Math.floor(this.between(0, colours.length))] ?? "";
  }

  /** A rough circle of rounded lobes. */
  blob(x: number, y: number, radius: number, lobes = 9, roughness = 0.15, squash = 1): Path2D {
    const turn = this.between(0, 7);
    return smooth(
      Array.from({ length: lobes }, (_, lobe) => {
        const angle = turn + (lobe / lobes) * 2 * Math.PI;
        const reach = radius * (1 + this.between(-roughness, roughness));
        return [x + Math.cos(angle) * reach, y + Math.sin(angle) * reach * squash];
      }),
    );
  }

  /** The edge of foliage: a ring of small arcs. */
  scallop(x: number, y: number, radius: number, lobes: number): Path2D {
    const path = new Path2D();
    const turn = this.between(0, 7);
    const at = (lobe: number, reach: number): [number, number] => {
      const angle = turn + (lobe / lobes) * 2 * Math.PI;
      return [x + Math.cos(angle) * radius * reach, y + Math.sin(angle) * radius * reach];
    };
    path.moveTo(...at(0, 0.88));
    for (let lobe = 1; lobe <= lobes; lobe++) {
      path.quadraticCurveTo(...at(lobe - 0.5, this.between(1.1, 1.25)), ...at(lobe, 0.88));
    }
    return path;
  }

  fill(path: Path2D, colour: string, outline?: string): void {
    this.canvas.fillStyle = colour;
    this.canvas.fill(path);
    if (outline) this.stroke(path, outline, 0.025);
  }

  stroke(path: Path2D, colour: string, width: number): void {
    this.canvas.strokeStyle = colour;
    this.canvas.lineWidth = width;
    this.canvas.stroke(path);
  }

  /** The sun is in the north-west. */
  shadow(path: Path2D, height: number): void {
    this.canvas.save();
    this.canvas.translate(height, height * 1.2);
    this.fill(path, "#24341e40");
    this.canvas.restore();
  }
}

/** A closed curve that rounds off the corners of a polygon. */
export function smooth(corners: [number, number][]): Path2D {
  const path = new Path2D();
  for (const [index, [x, y]] of [...corners, ...corners.slice(0, 1)].entries()) {
    const [nextX, nextY] = corners[(index + 1) % corners.length] ?? [x, y];
    if (index === 0) path.moveTo((x + nextX) / 2, (y + nextY) / 2);
    else path.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
  }
  return path;
}
