import { useEffect, useState } from "preact/hooks";
import { ask } from "../session/connection";
import { all } from "../session/entities";
import { tokens } from "../session/view";
import { Problem } from "../ui/Notices";
import { choice, number } from "../widgets/build";
import { Fields } from "../widgets/Field";
import { Values } from "../widgets/values";
import type { Choice, FormField, Preview, SimulationReport } from "../wire";
import { Results } from "./Results";
import { simulate } from "./running";

/** It starts with those on the map: the party against the rest. */
function sideField(name: string, label: string, party: boolean): Choice {
  const ready = all("character").filter((each) => each.ready);
  const placed = ready.filter(({ id }) => tokens.peek().some((token) => token.character === id));
  const value = (placed.length > 1 ? placed : ready).filter((each) => each.party === party).map(({ id }) => id);
  return choice(name, label, {
    multiple: true,
    value,
    options: ready.map(({ id, name }) => ({ value: id, label: name })),
  });
}

export function Simulator() {
  const [rule, setRule] = useState<Choice>();
  const [sides] = useState(() => [sideField("side", "One side", true), sideField("against", "Against", false)]);
  const [values] = useState(() => new Values([], undefined));
  const [running, setRunning] = useState<AbortController>();
  const [report, setReport] = useState<SimulationReport>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => () => running?.abort(), [running]);
  useEffect(() => {
    void ask<Preview>("preview", { type: "simulation.rules" }).then((answer) =>
      answer.ok ? setRule(answer.result.widgets[0] as Choice) : setProblem(answer.error.message),
    );
  }, []);
  const terms: FormField[] = [
    ...(rule ? [rule] : []),
    number("fights", "Fights", 500, 1, 100_000),
    { ...number("seed", "Seed", 1, 0, 1e9), advanced: true, hint: "The same seed gives the same fights." },
  ];

  const run = async (event: Event) => {
    event.preventDefault();
    const order = values.flat([...sides, ...terms]);
    if (sides.some(({ name }) => String(order[name]) === "")) return setProblem("Put someone on each side.");
    const control = new AbortController();
    setRunning(control);
    setProblem(undefined);
    setProblem(await simulate(order, control.signal, setReport));
    setRunning(undefined);
  };

  return report || running ? (
    <div class="simulator stack">
      <p role="status" class="hint" aria-busy={!!running}>
        {report ? `${report.played.toLocaleString()} of ${report.fights.toLocaleString()} fights` : "Starting…"}
      </p>
      {running && <progress aria-label="Fights played" value={report?.played} max={report?.fights} />}
      {report && <Results report={report} />}
      <Problem text={problem} />
      <div class="buttons">
        <button type="button" onClick={() => (running ? running.abort() : setReport(undefined))}>
          {running ? "Stop" : "Set up another"}
        </button>
      </div>
    </div>
  ) : (
    <form class="simulator stack" onSubmit={run}>
      <p class="hint">The fight is played on a copy of these characters as they are now. The table is not touched.</p>
      <div class="sides">
        {sides.map((side) => (
          <Fields key={side.name} fields={[side]} values={values} />
        ))}
      </div>
      <Fields fields={terms} values={values} />
      <Problem text={problem} />
      <div class="buttons">
        <button type="submit" class="primary">
          Simulate
        </button>
      </div>
    </form>
  );
}
