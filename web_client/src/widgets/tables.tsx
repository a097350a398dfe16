import type { Chart, Grid } from "../wire";

export function GridView({ grid }: { grid: Grid }) {
  const align = (column: number) => (grid.numeric.includes(column) ? "numeric" : undefined);
  return (
    <div class="grid">
      <table>
        <caption>{grid.label}</caption>
        <thead hidden={!grid.columns.some(Boolean)}>
          <tr>
            {grid.columns.map((title, column) => (
              <th key={column} scope="col" class={align(column)}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {grid.rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column} class={align(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const [WIDTH, HEIGHT, MARGIN] = [300, 72, 4];

export function ChartView({ chart: { label, points } }: { chart: Chart }) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const low = points.reduce((a, b) => (b.value < a.value ? b : a));
  const high = points.reduce((a, b) => (b.value > a.value ? b : a));
  const x = (index: number) => MARGIN + ((WIDTH - 2 * MARGIN) * index) / Math.max(1, points.length - 1);
  const y = (value: number) =>
    high === low ? HEIGHT / 2 : MARGIN + ((HEIGHT - 2 * MARGIN) * (high.value - value)) / (high.value - low.value);
  const line = points.map((point, index) => `${x(index)},${y(point.value)}`).join(" ");
  const end = x(points.length - 1);
  const summary = `${label}: from ${first.text} (${first.label}) to ${last.text} (${last.label}).`;
  return (
    <figure class="chart">
      <figcaption>
        {label}
        <small>
          Lowest {low.text}, highest {high.text}
        </small>
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={summary}>
        <polygon points={`${x(0)},${HEIGHT} ${line} ${end},${HEIGHT}`} />
        {low.value < 0 && high.value > 0 && <line x1={0} x2={WIDTH} y1={y(0)} y2={y(0)} />}
        <polyline points={line} />
        {points.map((point, index) => (
          <circle key={index} cx={x(index)} cy={y(point.value)} r={3}>
            <title>{`${point.label}: ${point.text}`}</title>
          </circle>
        ))}
      </svg>
      <div class="ends">
        <small>{first.label}</small>
        <small>
          {last.label}: <b>{last.text}</b>
        </small>
      </div>
    </figure>
  );
}
