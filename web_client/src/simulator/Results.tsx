import type { Estimate, Measure, SimulationReport } from "../wire";

function figures({ value, low, high }: Estimate, unit: string, signDisplay?: "exceptZero"): [string, string] {
  const digits = unit ? 1 : 2;
  const { format } = new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay,
  });
  return [format(value) + unit, `${format(low)} to ${format(high)}`];
}

export function Results({ report }: { report: SimulationReport }) {
  return (
    <>
      {report.measures.map((measure) => (
        <Bars key={measure.label} measure={measure} />
      ))}
      <p class="hint">Each line on a bar is its 95% confidence interval. {report.tactics}</p>
    </>
  );
}

function Bars({ measure: { label, unit, estimates, difference } }: { measure: Measure }) {
  const top = unit ? 100 : Math.max(1, ...estimates.map(({ high }) => Math.ceil(high)));
  const at = (value: number) => `${(100 * value) / top}%`;
  const change = difference && figures(difference, unit && " points", "exceptZero");
  return (
    <table class="estimates">
      <caption>
        {label}
        {change && (
          <small>
            {difference.low > 0 || difference.high < 0 ? change[0] : "No clear difference"} ({change[1]})
          </small>
        )}
      </caption>
      <tbody>
        {estimates.map((each) => (
          <tr key={each.label}>
            <th scope="row">{each.label}</th>
            <td>
              <svg aria-hidden="true">
                <rect class="track" width="100%" height="100%" rx="3" />
                <rect width={at(each.value)} height="100%" rx="3" />
                <line x1={at(each.low)} x2={at(each.high)} y1="50%" y2="50%" />
              </svg>
            </td>
            <td>
              <b>{figures(each, unit)[0]}</b> <small>{figures(each, unit)[1]}</small>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
