import type { Args, Refusal } from "../session/api";
import { authorization, fileAddress } from "../session/files";
import type { SimulationReport } from "../wire";

/** Calls `heard` with each report. It returns why it ended early, unless that was by `signal`. */
export async function simulate(
  order: Args,
  signal: AbortSignal,
  heard: (report: SimulationReport) => void,
): Promise<string | undefined> {
  const take = (line: string) => {
    const answer = JSON.parse(line) as SimulationReport | { error: Refusal };
    return "error" in answer ? answer.error.message : void heard(answer);
  };
  try {
    const options = {
      method: "POST",
      headers: { Authorization: authorization() },
      body: JSON.stringify(order),
      signal,
    };
    const reader = (await fetch(fileAddress("simulations"), options)).body
      ?.pipeThrough(new TextDecoderStream())
      .getReader();
    let rest = "";
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop() ?? "";
      const problem = lines.map(take).find(Boolean);
      if (problem) return problem;
    }
    return rest ? take(rest) : undefined;
  } catch {
    return signal.aborted ? undefined : "The connection dropped, so the simulation stopped.";
  }
}
