/** Placing, moving and switching lights. */
import { computed, signal } from "@preact/signals";
import type { Args } from "../../session/api";
import { act } from "../../session/outbox";
import { onMap } from "../../session/view";
import { Amount, Check } from "../../ui/Choices";
import { classes } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import type { Entities, Scene } from "../../wire";
import { CELL, distance, nearest, type Point, placedAt, rounded } from "../geometry";
import { reach, type Tool } from "../tool";
import { SceneSwitch } from "./SceneSwitch";
import { WallsView } from "./walls";

/** A GM is sent every field. */
type Light = Required<Entities["light"]>;
const lights = () => onMap("light") as Light[];

const WHITE = "#ffffff";
/** Stands for white, which would not show on a pale map. */
const LAMP = "#ffd35c";

const chosenId = signal<string>();
const chosen = computed(() => lights().find(({ id }) => id === chosenId.value));
const carried = signal<Light>();
/** In cells: that of the last light whose reach was set. */
let usualRadius = 4;

const lightAt = (at: Point) => nearest(lights(), (light) => distance(light, at), 1.6 * reach());
const change = ({ id }: Light, args: Args) => act("light.update", { light: id, ...args }, "Change a light");

function remove(): void {
  if (chosen.value) void act("light.delete", { light: chosen.value.id }, "Remove a light");
}

export const lighting: Tool = {
  label: "Lights",
  icon: "light",
  shortcut: "l",
  async click(at) {
    chosenId.value = lightAt(at)?.id;
    if (chosenId.value) return;
    const args = { scene: at.scene.id, ...rounded(at), radius: usualRadius };
    const answer = await act<{ id: string }>("light.create", args, "Add a light");
    if (answer.ok) chosenId.value = answer.result.id;
  },
  drag(from) {
    const light = lightAt(from);
    if (!light) return undefined;
    chosenId.value = light.id;
    let saved: Promise<unknown> | undefined;
    return {
      move(to) {
        carried.value = { ...light, ...rounded(to) };
      },
      drop(at) {
        saved = change(light, { ...rounded(at) });
      },
      async end() {
        await saved;
        carried.value = undefined;
      },
    };
  },
  finish() {
    const had = !!chosen.peek();
    chosenId.value = undefined;
    return had;
  },
  remove,
  Options,
  Layer: ({ scene }) => (
    <>
      <WallsView scene={scene} />
      {lights().map((stored) => {
        const light = carried.value?.id === stored.id ? carried.value : stored;
        return (
          <div
            key={light.id}
            class={classes("light", light.on && "on", light.id === chosenId.value && "chosen")}
            style={{
              ...placedAt(light),
              "--radius": `${light.radius * CELL}px`,
              "--glow": light.colour === WHITE ? LAMP : light.colour,
            }}
          >
            <span>
              <Icon name="light" />
            </span>
          </div>
        );
      })}
    </>
  ),
};

function Options({ scene }: { scene: Scene }) {
  const light = chosen.value;
  const resize = (units: number) => {
    usualRadius = units / scene.scale;
    if (light) void change(light, { radius: usualRadius });
  };
  return (
    <>
      {light && (
        <div class="buttons">
          <Amount label={`Reach in ${scene.unit}`} value={light.radius * scene.scale} set={resize} />
          <label class="check">
            Colour
            <input
              type="color"
              value={light.colour}
              onChange={(event) => change(light, { colour: event.currentTarget.value })}
            />
          </label>
          <Check label="Lit" on={light.on} set={(on) => change(light, { on })} />
          <button type="button" class="danger" onClick={remove}>
            Remove
          </button>
        </div>
      )}
      <p class="hint">Click to add a light, and drag one to move it. Lights matter only in darkness.</p>
      <SceneSwitch scene={scene} name="dark" />
    </>
  );
}
