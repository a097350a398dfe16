import { classes } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import type { Scene } from "../../wire";
import { bringIntoView } from "../camera";
import { doors, middleOf, workDoor } from "../doors";
import { distance, endsOf, onScene, placedAt, traced } from "../geometry";
import { cellName } from "../grid";
import { Acetate } from "./Acetate";

export function Doors({ scene }: { scene: Scene }) {
  // A cropped map brings doors that lie beyond its edge.
  const here = doors.value.filter((door) => distance(middleOf(door), onScene(middleOf(door), scene)) < 0.1);
  return (
    <>
      <Acetate scene={scene} class="door-leaves">
        {here.map((door) => (
          <path
            key={door.id}
            class={classes(door.type === "secret" && "secret", door.open && "open")}
            d={traced(endsOf(door))}
          />
        ))}
      </Acetate>
      {here.map((door) => {
        const name = [
          door.type === "secret" ? "Secret door" : "Door",
          door.open ? "open" : "shut",
          door.locked && "locked",
        ];
        return (
          <button
            key={door.id}
            type="button"
            class={classes("door-handle", door.type === "secret" && "secret", door.open && "open")}
            style={placedAt(middleOf(door))}
            data-door={door.id}
            aria-label={[...name, cellName(middleOf(door), scene)].filter(Boolean).join(", ")}
            title={name.filter(Boolean).join(", ")}
            // Pointers are the map's to handle. A click with no count comes from a key or a screen reader.
            onClick={(event) => event.detail === 0 && workDoor(door)}
            onFocus={(event) => event.currentTarget.matches(":focus-visible") && bringIntoView(middleOf(door))}
          >
            <Icon name={door.open ? "doorOpen" : door.locked ? "lock" : "door"} />
          </button>
        );
      })}
    </>
  );
}
