import { classes, figure } from "../ui/format";
import type { Die, Roll } from "../wire";

const FATE = ["−", "0", "+"];

function DieView({ die: { value, sides, kept, marks } }: { die: Die }) {
  const notes = [...(kept ? [] : ["dropped"]), ...marks].join(", ");
  return (
    <span class={classes("die", `d${sides}`, !kept && "dropped", ...marks)} title={`d${sides || "F"} ${notes}`.trim()}>
      {sides ? value : FATE[value + 1]}
      <span class="unseen">{notes && ` (${notes})`} </span>
    </span>
  );
}

/** A roll term by term, with every die. */
export function Dice({ roll }: { roll: Roll }) {
  return (
    <span class="dice">
      {roll.parts.map(({ text, dice, label }, index) => (
        <span key={index} class="term">
          <span>{text}</span>
          {dice.map((die, position) => (
            <DieView key={position} die={die} />
          ))}
          {label && <i>{label}</i>}
        </span>
      ))}
    </span>
  );
}

export function Total({ roll }: { roll: Roll }) {
  return (
    <>
      {roll.typed && (
        <span class="tag muted" title="Rolled with real dice and typed in">
          typed
        </span>
      )}
      <b class="total">{roll.total < 0 ? figure(Number(roll.shown)) : roll.shown}</b>
    </>
  );
}
