import { classes, figure, signed } from "../ui/format";
import type { Breakdown, Modifier } from "../wire";
import type { Unticking } from "./context";

const isUnticked = (line: Modifier, without: string[]) => !line.fixed && !!line.id && without.includes(line.id);

export function totalOf(breakdown: Breakdown, without: string[] = []): string {
  const off = breakdown.modifiers.filter((line) => line.applied && isUnticked(line, without));
  const total = off.reduce((sum, line) => sum - line.amount, breakdown.total);
  return figure(total / (breakdown.per ?? 1)) + breakdown.unit;
}

export function BreakdownView({ breakdown, unticking }: { breakdown: Breakdown; unticking?: Unticking }) {
  const without = unticking?.without ?? [];
  const toggle = (id: string) =>
    unticking?.set(without.includes(id) ? without.filter((other) => other !== id) : [...without, id]);
  return (
    <table class="breakdown">
      <tbody>
        {breakdown.modifiers.map((line, index) => {
          const { id, label, source, rule } = line;
          const off = isUnticked(line, without);
          return (
            <tr key={index} class={classes((off || !line.applied) && "unapplied")}>
              <th scope="row">
                {unticking && id && !line.fixed && (line.applied || off) ? (
                  <label class="check">
                    <input type="checkbox" checked={!off} onChange={() => toggle(id)} />
                    {label}
                  </label>
                ) : (
                  <span>{label}</span>
                )}
                <small>
                  {[source, rule?.toLowerCase() !== source?.toLowerCase() && rule].filter(Boolean).join(", ")}
                </small>
              </th>
              <td>
                {(index === 0 ? figure : signed)(line.amount / (breakdown.per ?? 1))}
                {!line.applied && <span class="unseen"> not counted</span>}
              </td>
            </tr>
          );
        })}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">Total</th>
          <td>{totalOf(breakdown, without)}</td>
        </tr>
      </tfoot>
    </table>
  );
}
