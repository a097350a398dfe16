import { useContext, useState } from "preact/hooks";
import { classes } from "../ui/format";
import type { Figure } from "../wire";
import { BreakdownView, totalOf } from "./Breakdown";
import { ButtonView } from "./ButtonView";
import { Unticked } from "./context";

const LONG_TEXT = 24;

export function FigureView({ figure }: { figure: Figure }) {
  const { label, breakdown, roll, untick } = figure;
  const unticked = useContext(Unticked);
  const unticking = untick ? unticked?.(untick) : undefined;
  // What can be unticked is shown without being asked for.
  const [toggled, setOpen] = useState<boolean>();
  const open = toggled ?? (!!unticking && !!breakdown?.modifiers.some((line) => !line.fixed));
  const text = figure.text ?? (breakdown ? totalOf(breakdown) : "");
  if (!text && !roll) return <h4>{label}</h4>;
  const content = (
    <>
      <span class="label">{label}</span> <span class="value">{text}</span>
    </>
  );
  return (
    <>
      <div class={classes("figure", label.length + text.length > LONG_TEXT && "long")}>
        {breakdown ? (
          <button type="button" class="explained" aria-expanded={open} onClick={() => setOpen(!open)}>
            {content}
          </button>
        ) : (
          content
        )}
        {roll && <ButtonView button={{ ...roll, title: roll.title ?? `${roll.label} ${label}` }} asDie />}
      </div>
      {open && breakdown && <BreakdownView breakdown={breakdown} unticking={unticking} />}
    </>
  );
}
