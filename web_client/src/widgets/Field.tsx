import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { FormField, Json, Position, Text } from "../wire";
import { ChoiceInput } from "./ChoiceInput";
import { Subject, Unticked } from "./context";
import { NumberInput } from "./NumberInput";
import { SpotInput } from "./SpotInput";
import { UploadInput } from "./UploadInput";
import type { Values } from "./values";

interface Props {
  field: FormField;
  value: Json | undefined;
  /** `settled` is false while it is being typed. */
  onChange: (value: Json | undefined, settled: boolean) => void;
  compact?: boolean;
  children?: ComponentChildren;
}

/** One labelled input, in a form or on a sheet. */
export function Field(props: Props) {
  return (
    <div class={`field ${props.field.type}`}>
      <Control {...props} />
      {props.children}
    </div>
  );
}

function Control({ field, value, onChange, compact }: Props) {
  const id = useId();
  const set = (next: Json | undefined) => onChange(next, true);
  const hintId = field.hint && `${id}-hint`;
  const hint = field.hint && <small id={hintId}>{field.hint}</small>;
  const label = <label for={id}>{field.label}</label>;
  switch (field.type) {
    case "number": {
      const { min, max } = field;
      return (
        <>
          {label}
          <NumberInput {...{ id, min, max, onChange }} label={field.label} describedBy={hintId} value={Number(value)} />
          {hint}
        </>
      );
    }
    case "text":
      return (
        <>
          {label}
          <TextInput {...{ id, hintId, field, onChange }} value={String(value)} />
          {hint}
        </>
      );
    case "toggle":
      return (
        <>
          <label class="check">
            <input type="checkbox" aria-describedby={hintId} checked={value === true} onChange={() => set(!value)} />
            {field.label}
          </label>
          {hint}
        </>
      );
    case "choice":
      return <ChoiceInput field={field} value={value as string | string[]} compact={compact} onChange={set} />;
    case "upload":
      return <UploadInput field={field} onChange={set} />;
    case "spot":
      return <SpotInput field={field} value={value as Position | undefined} onChange={(at) => set(at && { ...at })} />;
  }
}

function TextInput(props: { id: string; hintId?: string; field: Text; value: string; onChange: Props["onChange"] }) {
  const { id, field, value, onChange } = props;
  const shared = {
    id,
    value,
    maxLength: field.max_length,
    "aria-describedby": props.hintId,
    onInput: (event: Event) => onChange((event.currentTarget as HTMLInputElement).value, false),
    onBlur: (event: Event) => onChange((event.currentTarget as HTMLInputElement).value, true),
  };
  if (field.multiline) return <textarea rows={4} {...shared} />;
  return <input autocomplete="off" {...shared} onKeyDown={(event) => event.key === "Enter" && onChange(value, true)} />;
}

/** A form's fields, with the advanced ones folded away. */
export function Fields({ fields, values }: { fields: FormField[]; values: Values }) {
  const draw = (field: FormField) => (
    <Field key={field.name} field={field} value={values.get(field)} onChange={(next) => values.set(field.name, next)} />
  );
  const advanced = fields.filter((field) => field.advanced);
  return fields.length === 0 ? null : (
    <Subject.Provider value={values.subject}>
      <Unticked.Provider value={values.unticked}>
        <div class="widgets">
          {fields.filter((field) => !field.advanced).map(draw)}
          {advanced.length > 0 && (
            <details class="advanced">
              <summary>More options</summary>
              <div class="widgets">{advanced.map(draw)}</div>
            </details>
          )}
        </div>
      </Unticked.Provider>
    </Subject.Provider>
  );
}
