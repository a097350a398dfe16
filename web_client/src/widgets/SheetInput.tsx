import { useContext, useEffect, useRef } from "preact/hooks";
import { clamp, classes, figure } from "../ui/format";
import type { Call, Choice, Json, Meter, Number as NumberField, Text, Toggle } from "../wire";
import { OnPaper, Subject } from "./context";
import { editing } from "./edits";
import { Field } from "./Field";
import { NumberInput } from "./NumberInput";
import { optionsOf } from "./options";

type Input = NumberField | Text | Toggle | Choice;

const MOST = 1_000_000;

function useEdit(call: Call, label: string, current: Json | undefined, typed = false) {
  const edit = editing(call, label, current, typed);
  const save = useRef(edit.save);
  save.current = edit.save;
  // A draft is saved when its input goes away, and when it is found again after a reload.
  useEffect(() => {
    void save.current();
    return () => void save.current();
  }, []);
  return edit;
}

function inWords(field: Input, value: Json | undefined, subject: string | undefined): string {
  if (field.type === "toggle") return value ? "Yes" : "No";
  if (field.type !== "choice") return String(value);
  const chosen = optionsOf(field, subject).filter((option) => [value].flat<unknown[]>().includes(option.value));
  return chosen.map((option) => option.label).join(", ");
}

/** An input outside a form: it saves itself, or is only shown if it has nowhere to send a change. */
export function SheetInput({ field, compact }: { field: Input; compact?: boolean }) {
  const [onPaper, subject] = [useContext(OnPaper), useContext(Subject)];
  if (field.edit && !onPaper) return <Editable field={field} call={field.edit} compact={compact} />;
  return (
    <div class={classes("figure fixed", field.type === "text" && field.multiline && "prose")}>
      <span class="label">{field.label}</span>
      <span class="value">{inWords(field, field.value, subject)}</span>
    </div>
  );
}

function Editable({ field, call, compact }: { field: Input; call: Call; compact?: boolean }) {
  const edit = useEdit(call, field.label, field.value, field.type === "text");
  const subject = useContext(Subject);
  return (
    <Field field={field} value={edit.value} onChange={edit.change} compact={compact}>
      <Unsaved edit={edit} text={edit.unsaved ? inWords(field, edit.unsaved.value, subject) : ""} />
    </Field>
  );
}

function Unsaved({ edit, text }: { edit: ReturnType<typeof editing>; text: string }) {
  const { unsaved, discard, change } = edit;
  if (!unsaved) return null;
  const insist = () => {
    discard();
    change(unsaved.value, true);
  };
  return (
    <div class="unsaved note warning">
      <p>{unsaved.problem} Yours was:</p>
      <blockquote>{text}</blockquote>
      <div class="buttons">
        <button type="button" onClick={insist}>
          Use mine
        </button>
        <button type="button" onClick={discard}>
          Discard mine
        </button>
      </div>
    </div>
  );
}

export function Bar({ meter: { value, max } }: { meter: Meter }) {
  const share = max > 0 ? clamp(value / max, 0, 1) : 0;
  return (
    <span class={classes("bar", share <= 0.25 ? "low" : share <= 0.5 && "half")}>
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}

export function MeterView({ meter }: { meter: Meter }) {
  const onPaper = useContext(OnPaper);
  return (
    <div class="meter">
      <span class="label">{meter.label}</span>
      {meter.edit && !onPaper ? (
        <MeterInput meter={meter} call={meter.edit} />
      ) : (
        <span class="value">
          {figure(meter.value)} / {meter.max}
        </span>
      )}
      <Bar meter={meter} />
    </div>
  );
}

function MeterInput({ meter, call }: { meter: Meter; call: Call }) {
  const edit = useEdit(call, meter.label, meter.value);
  return (
    <>
      <span class="value">
        <NumberInput label={meter.label} value={Number(edit.value)} min={-MOST} max={MOST} onChange={edit.change} /> /{" "}
        {meter.max}
      </span>
      <Unsaved edit={edit} text={String(edit.unsaved?.value)} />
    </>
  );
}
