import { mayUse } from "../session/entities";
import { tokens } from "../session/view";
import { Icon, IconButton } from "../ui/Icon";
import { Menu, MenuItem } from "../ui/Menu";
import type { Scene, Token } from "../wire";
import { bringIntoView, fit, zoomBy } from "./camera";
import { inUnits } from "./geometry";
import { gmKit } from "./gmKit";
import { cellName } from "./grid";
import { ZOOM_STEP } from "./keys";
import { inHand, type Tool, takeUp } from "./tool";
import { toolsOnOffer } from "./tools";
import { boxing, choose, moving } from "./tools/moving";

export function Toolbar({ here }: { here: Scene }) {
  const gm = gmKit.value;
  return (
    <div class="toolbar">
      <div class="tools">
        {gm ? <gm.SceneMenu here={here} /> : <strong>{here.name}</strong>}
        <Menu label="Tokens">{() => <TokenList here={here} />}</Menu>
        {gm && <gm.AddMenu here={here} />}
        {gm && <gm.SightMenu here={here} />}
      </div>
      {gm && <gm.Showing here={here} />}
      <div class="tools zoom">
        <small>1 cell = {inUnits(1, here)}</small>
        <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit the scene" onClick={() => fit(here)} />
      </div>
      <fieldset class="tools rail" aria-label="Map tools">
        {[moving, ...toolsOnOffer.value].map((tool) => (
          <ToolButton key={tool.label} tool={tool} />
        ))}
      </fieldset>
    </div>
  );
}

function ToolButton({ tool }: { tool: Tool }) {
  const pressed = tool === (inHand.value ?? moving);
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={tool.label}
      aria-pressed={pressed}
      title={`${tool.label} (${tool.shortcut?.toUpperCase()})`}
      onClick={() => takeUp(pressed || tool === moving ? undefined : tool)}
    >
      <Icon name={tool.icon} />
    </button>
  );
}

function TokenList({ here }: { here: Scene }) {
  const pick = (token: Token) => {
    takeUp();
    choose(token);
    bringIntoView(token);
    document.querySelector<HTMLElement>(`[data-token="${token.id}"]`)?.focus({ preventScroll: true });
  };
  const listed = [...tokens.value].sort((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      {listed.map((token) => (
        <MenuItem key={token.id} onClick={() => pick(token)}>
          {token.name} <small>{(token.hidden ? "hidden, " : "") + cellName(token, here)}</small>
        </MenuItem>
      ))}
      {listed.length === 0 && <p class="empty">Nobody is on this map.</p>}
      {listed.filter(mayUse).length > 1 && (
        <>
          <hr />
          <MenuItem onClick={() => takeUp(boxing)}>
            Select several <small>or hold Shift</small>
          </MenuItem>
        </>
      )}
    </>
  );
}
