import { all, find, rules, table } from "../../session/entities";
import { act } from "../../session/outbox";
import { visitedScene } from "../../session/view";
import { Menu, MenuItem } from "../../ui/Menu";
import type { Scene } from "../../wire";
import { addReadyMade, addToken, editScene, newScene, placeCharacter, sendPlayers } from "../sceneForms";
import { takeUp } from "../tool";
import { aligning } from "./aligning";
import { chooseMaps, choosePicture } from "./importing";
import { SceneSwitch } from "./SceneSwitch";
import { viewAs, viewedSeat } from "./viewAs";

const players = () => all("seat").filter((seat) => !seat.gm);
const sceneOf = (seat: string) => find("scene", table.value?.elsewhere?.[seat])?.id ?? table.value?.scene;
const isSplit = () => players().some(({ id }) => sceneOf(id) !== table.value?.scene);

function whoIsOn(scene: string): string {
  if (!isSplit()) return scene === table.value?.scene ? "Shown to players" : "";
  return players()
    .filter(({ id }) => sceneOf(id) === scene)
    .map(({ name }) => name)
    .join(", ");
}

export function SceneMenu({ here }: { here: Scene }) {
  const visit = (id: string) => {
    visitedScene.value = id === table.value?.scene ? undefined : id;
  };
  return (
    <Menu label={here.name} name={`Scenes: ${here.name}`}>
      {() => (
        <>
          {all("scene").map(({ id, name }) => (
            <MenuItem key={id} current={id === here.id} onClick={() => visit(id)}>
              {name} <small>{whoIsOn(id)}</small>
            </MenuItem>
          ))}
          <hr />
          <MenuItem onClick={chooseMaps}>Bring in a map</MenuItem>
          <MenuItem onClick={newScene}>New scene</MenuItem>
          <hr />
          {players().length > 1 && <MenuItem onClick={() => sendPlayers(here)}>Send some players here</MenuItem>}
          <MenuItem onClick={() => editScene(here)}>Edit this scene</MenuItem>
          <MenuItem onClick={() => choosePicture(here)}>
            {here.picture ? "Change its picture" : "Give it a picture"}
          </MenuItem>
          {here.picture && <MenuItem onClick={() => takeUp(aligning)}>Align the grid</MenuItem>}
          <MenuItem onClick={() => act("scene.delete", { scene: here.id }, "Delete the scene")}>
            Delete this scene
          </MenuItem>
        </>
      )}
    </Menu>
  );
}

export function AddMenu({ here }: { here: Scene }) {
  return (
    <Menu label="Add">
      {() => (
        <>
          {!!rules.value?.samples.length && (
            <MenuItem onClick={() => addReadyMade(here)}>A ready-made character</MenuItem>
          )}
          <MenuItem onClick={() => placeCharacter(here)}>One of the table's characters</MenuItem>
          <MenuItem onClick={() => addToken(here)}>A plain token</MenuItem>
        </>
      )}
    </Menu>
  );
}

export function SightMenu({ here }: { here: Scene }) {
  return (
    <Menu label="Sight">
      {() => (
        <>
          <SceneSwitch scene={here} name="vision" explained />
          <SceneSwitch scene={here} name="dark" explained />
          <SceneSwitch scene={here} name="fog" explained />
          {players().length > 0 && <hr />}
          {players().map(({ id, name }) => (
            <MenuItem key={id} current={id === viewedSeat.value} onClick={() => viewAs(id)}>
              View as {name}
            </MenuItem>
          ))}
        </>
      )}
    </Menu>
  );
}

/** Whose eyes the GM is looking through, or else the offer to show the scene. */
export function Showing({ here }: { here: Scene }) {
  const viewed = find("seat", viewedSeat.value);
  if (viewed) {
    return (
      <button type="button" class="showing viewing" onClick={() => viewAs()}>
        Stop viewing as {viewed.name}
      </button>
    );
  }
  const show = () => act("scene.show", { scene: here.id }, "Show the scene");
  return table.value?.scene !== here.id || isSplit() ? (
    <button type="button" class={isSplit() ? "showing" : "showing primary"} onClick={show}>
      {isSplit() ? "Bring everyone here" : "Show to players"}
    </button>
  ) : null;
}
