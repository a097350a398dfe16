import { all, isGm, rules, table } from "../session/entities";
import { act } from "../session/outbox";
import { scene, tokens, visitedScene } from "../session/view";
import { IconButton } from "../ui/Icon";
import { Menu, MenuItem } from "../ui/Menu";
import type { Scene, Token } from "../wire";
import { bringIntoView, fit, zoomBy } from "./camera";
import { cellName, inUnits } from "./geometry";
import { choose, ZOOM_STEP } from "./gestures";
import { addReadyMade, addToken, editScene, newScene, placeCharacter } from "./sceneForms";

export function Toolbar({ here }: { here: Scene }) {
  const isShown = table.value?.scene === here.id;
  return (
    <div class="toolbar">
      <div class="tools">
        {isGm.value ? <SceneMenu here={here} /> : <strong>{here.name}</strong>}
        <Menu label="Tokens">{() => <TokenList />}</Menu>
        {isGm.value && (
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
        )}
      </div>
      {!isShown && (
        <button type="button" class="primary" onClick={() => act("scene.show", { scene: here.id }, "Show the scene")}>
          Show to players
        </button>
      )}
      <div class="tools zoom">
        <small>1 cell = {inUnits(1, here)}</small>
        <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit the scene" onClick={() => fit(here)} />
      </div>
    </div>
  );
}

function SceneMenu({ here }: { here: Scene }) {
  const visit = (id: string) => {
    visitedScene.value = id === table.value?.scene ? undefined : id;
  };
  return (
    <Menu label={here.name} name={`Scenes: ${here.name}`}>
      {() => (
        <>
          {all("scene").map(({ id, name }) => (
            <MenuItem key={id} current={id === scene.value?.id} onClick={() => visit(id)}>
              {name} {id === table.value?.scene && <small>Shown to players</small>}
            </MenuItem>
          ))}
          <hr />
          <MenuItem onClick={newScene}>New scene</MenuItem>
          <MenuItem onClick={() => editScene(here)}>Edit this scene</MenuItem>
          <MenuItem onClick={() => act("scene.delete", { scene: here.id }, "Delete the scene")}>
            Delete this scene
          </MenuItem>
        </>
      )}
    </Menu>
  );
}

function TokenList() {
  const pick = (token: Token) => {
    choose(token);
    bringIntoView(token);
    document.querySelector<HTMLElement>(`[data-token="${token.id}"]`)?.focus({ preventScroll: true });
  };
  const listed = [...tokens.value].sort((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      {listed.map((token) => (
        <MenuItem key={token.id} onClick={() => pick(token)}>
          {token.name} <small>{(token.hidden ? "hidden, " : "") + cellName(token)}</small>
        </MenuItem>
      ))}
      {listed.length === 0 && <p class="empty">Nobody is on this map.</p>}
    </>
  );
}
