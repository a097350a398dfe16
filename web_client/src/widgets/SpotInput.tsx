import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Point, snapped } from "../map/geometry";
import { scene, showMap } from "../session/view";
import type { Position, Spot } from "../wire";

/** Set while the next click on the map is wanted for a form. */
export const spotWanted = signal<(point: Point) => void>();

export function stopPicking(): void {
  spotWanted.value = undefined;
}

interface Props {
  field: Spot;
  value: Position | undefined;
  onChange: (value: Position | undefined) => void;
}

export function SpotInput({ field, value, onChange }: Props) {
  useEffect(() => stopPicking, []);
  const here = scene.value;
  if (!here) return <small>{field.label}: there is no map to pick a place on.</small>;
  const place = (point: Point) => onChange({ scene: here.id, ...snapped(point, here) });
  const pick = () => {
    showMap();
    spotWanted.value = (point) => {
      place(point);
      stopPicking();
    };
  };
  const coordinate = (axis: "x" | "y", label: string, most: number) => (
    <label>
      <small>{label}</small>
      <input
        type="number"
        min={1}
        max={most}
        value={value ? Math.floor(value[axis]) + 1 : ""}
        onChange={({ currentTarget: { valueAsNumber: cell } }) =>
          Number.isFinite(cell) ? place({ x: 0, y: 0, ...value, [axis]: cell - 1 }) : onChange(undefined)
        }
      />
    </label>
  );
  return (
    <fieldset>
      <legend>{field.label}</legend>
      <div class="joined">
        <button type="button" onClick={pick}>
          Pick on the map
        </button>
        {coordinate("x", "Column", here.columns)}
        {coordinate("y", "Row", here.rows)}
        {value && (
          <button type="button" class="quiet" onClick={() => onChange(undefined)}>
            Clear
          </button>
        )}
      </div>
      {field.hint && <small>{field.hint}</small>}
    </fieldset>
  );
}
