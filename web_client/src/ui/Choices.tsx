import type { Signal } from "@preact/signals";

/** A row of buttons, of which one is pressed. */
export function Choices<T extends string>(props: { label: string; of: Signal<T>; labels: Partial<Record<T, string>> }) {
  const choose = (value: string) => {
    props.of.value = value as T;
  };
  return (
    <fieldset class="choices" aria-label={props.label}>
      {Object.entries(props.labels).map(([value, label]) => (
        <button key={value} type="button" aria-pressed={props.of.value === value} onClick={() => choose(value)}>
          {String(label)}
        </button>
      ))}
    </fieldset>
  );
}

export function Check({ label, on, set }: { label: string; on: boolean; set: (on: boolean) => void }) {
  return (
    <label class="check">
      <input type="checkbox" checked={on} onChange={(event) => set(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Flag({ label, of }: { label: string; of: Signal<boolean> }) {
  const set = (on: boolean) => {
    of.value = on;
  };
  return <Check label={label} on={of.value} set={set} />;
}

/** A number that may have a fraction. It is passed on when it is entered, if it is above zero. */
export function Amount({ label, value, set }: { label: string; value: number; set: (value: number) => void }) {
  return (
    <label class="check amount">
      {label}
      <input
        key={value}
        type="number"
        step="any"
        min={0}
        defaultValue={String(Number(value.toFixed(2)))}
        onChange={({ currentTarget: { valueAsNumber } }) => valueAsNumber > 0 && set(valueAsNumber)}
      />
    </label>
  );
}
