import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { rules } from "../session/entities";
import { classes, figure, signed } from "../ui/format";
import type { Breakdown, Modifier } from "../wire";
import type { Unticking } from "./context";

const isUnticked = (line: Modifier, without: string[]) => !line.fixed && !!line.id && without.includes(line.id);

export function totalOf(breakdown: Breakdown, without: string[] = []): string {
  const off = breakdown.modifiers.filter((line) => line.applied && isUnticked(line, without));
  const total = off.reduce((sum, line) => sum - line.amount, breakdown.total);
  return figure(total / (breakdown.per ?? 1)) + breakdown.unit;
}

function ruleText({ text, source = "" }: Modifier): string | undefined {
  const { plugins = {}, parts = {} } = rules.value ?? {};
  return text ?? Object.values(plugins).find(({ title }) => title === source)?.description ?? parts[source];
}

export function BreakdownView({ breakdown, unticking }: { breakdown: Breakdown; unticking?: Unticking }) {
  const [explained, setExplained] = useState<number>();
  const without = unticking?.without ?? [];
  const toggle = (id: string) =>
    unticking?.set(without.includes(id) ? without.filter((other) => other !== id) : [...without, id]);
  return (
    <table class="breakdown">
      <tbody>
        {breakdown.modifiers.map((line, index) => {
          const { id, label, source, rule } = line;
          const off = isUnticked(line, without);
          const origin = [source, rule?.toLowerCase() !== source?.toLowerCase() && rule].filter(Boolean).join(", ");
          const [text, open] = [origin && ruleText(line), explained === index];
          return (
            <Fragment key={index}>
              <tr class={classes((off || !line.applied) && "unapplied")}>
                <th scope="row">
                  {unticking && id && !line.fixed && (line.applied || off) ? (
                    <label class="check">
                      <input type="checkbox" checked={!off} onChange={() => toggle(id)} />
                      {label}
                    </label>
                  ) : (
                    <span>{label}</span>
                  )}
                  {text ? (
                    <button
                      type="button"
                      class="link origin"
                      aria-expanded={open}
                      onClick={() => setExplained(open ? undefined : index)}
                    >
                      {origin}
                    </button>
                  ) : (
                    <small>{origin}</small>
                  )}
                </th>
                <td>
                  {(index === 0 ? figure : signed)(line.amount / (breakdown.per ?? 1))}
                  {!line.applied && <span class="unseen"> not counted</span>}
                </td>
              </tr>
              {open && (
                <tr>
                  <td class="rule-text" colSpan={2}>
                    {text}
                  </td>
                </tr>
              )}
            </Fragment>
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
