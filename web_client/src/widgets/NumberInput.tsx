import { useEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../ui/format";
import { Icon } from "../ui/Icon";

interface Props {
  id?: string;
  label: string;
  describedBy?: string;
  value: number;
  min: number;
  max: number;
  /** `settled` is false while it is being typed. */
  onChange: (value: number, settled: boolean) => void;
}

const HOLD_MS = 400;
const REPEAT_MS = 70;

export function NumberInput({ id, label, describedBy, value, min, max, onChange }: Props) {
  // Half a number, such as "-" or nothing, stays in the box until it is left.
  const [typed, setTyped] = useState<string>();
  const settle = () => {
    if (typed !== undefined) onChange(clamp(value, min, max), true);
    setTyped(undefined);
  };
  const type = (input: HTMLInputElement) => {
    setTyped(input.value);
    if (Number.isSafeInteger(input.valueAsNumber)) onChange(input.valueAsNumber, false);
  };
  const step = (by: number) => {
    setTyped(undefined);
    onChange(clamp(value + by, min, max), true);
  };
  return (
    <span class="stepper">
      <Step icon="minus" label={`Lower ${label}`} spent={value <= min} onStep={(size) => step(-size)} />
      <input
        id={id}
        type="number"
        aria-label={id ? undefined : label}
        aria-describedby={describedBy}
        min={min}
        max={max}
        value={typed ?? String(value)}
        onInput={(event) => type(event.currentTarget)}
        onFocus={(event) => event.currentTarget.select()}
        onBlur={settle}
        onKeyDown={(event) => event.key === "Enter" && settle()}
      />
      <Step icon="plus" label={`Raise ${label}`} spent={value >= max} onStep={step} />
    </span>
  );
}

/** Repeats while it is held, and goes by tens with Shift. The arrow keys do its work for a keyboard. */
function Step(props: { icon: "plus" | "minus"; label: string; spent: boolean; onStep: (size: number) => void }) {
  const current = useRef(props);
  current.current = props;
  const repeated = useRef(false);
  const [held, setHeld] = useState(false);
  useEffect(() => {
    const repeat = () => {
      repeated.current = true;
      if (current.current.spent) return setHeld(false);
      current.current.onStep(1);
      timer = setTimeout(repeat, REPEAT_MS);
    };
    let timer = held ? setTimeout(repeat, HOLD_MS) : undefined;
    return () => clearTimeout(timer);
  }, [held]);
  return (
    <button
      type="button"
      tabIndex={-1}
      disabled={props.spent}
      title="Hold to repeat. Shift goes by tens."
      onPointerDown={(event) => {
        repeated.current = false;
        setHeld(event.button === 0);
      }}
      onPointerUp={() => setHeld(false)}
      onPointerLeave={() => setHeld(false)}
      onClick={(event) => {
        if (!repeated.current) props.onStep(event.shiftKey ? 10 : 1);
        repeated.current = false;
      }}
    >
      <Icon name={props.icon} />
      <span class="unseen">{props.label}</span>
    </button>
  );
}
