import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Point } from "../map/geometry";
import { cellAt, centreOf, snapped } from "../map/grid";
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
  const cell = value && cellAt(value, here);
  const last = cellAt({ x: here.columns, y: here.rows }, here);
  const coordinate = (axis: "x" | "y", label: string) => (
    <label>
      <small>{label}</small>
      <input
        type="number"
        min={1}
        max={last[axis] + 1}
        value={cell ? cell[axis] + 1 : ""}
        onChange={({ currentTarget: { valueAsNumber: typed } }) =>
          Number.isFinite(typed)
            ? place(centreOf({ x: 0, y: 0, ...cell, [axis]: typed - 1 }, here))
            : onChange(undefined)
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
        {coordinate("x", "Column")}
        {coordinate("y", "Row")}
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
