/** What keys do on the map. */
import { mayUse } from "../session/entities";
import { marked, scene, selectedTokens, selection } from "../session/view";
import { spotWanted, stopPicking } from "../widgets/SpotInput";
import type { Scene, Token } from "../wire";
import { fit, pan, zoomBy } from "./camera";
import { workNearestDoor } from "./doors";
import type { Point } from "./geometry";
import { bend, letGo, tokenAt } from "./gestures";
import { gmKit } from "./gmKit";
import { step, turn } from "./moves";
import { sayWhere } from "./surroundings";
import { inHand, takeUp } from "./tool";
import { toolsOnOffer } from "./tools";

const KEY_PAN = 80;
export const ZOOM_STEP = 1.25;

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function onKeyDown(event: KeyboardEvent): void {
  if (!scene.value) return;
  const focused = tokenAt(event);
  const meant = (focused && selectedTokens.value.length < 2 ? [focused] : selectedTokens.value).filter(mayUse);
  const arrow = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey) {
    if (!gmKit.value?.copyKeys(event.key, meant, scene.value)) return;
  } else if (event.key === " ") {
    if (event.repeat || !bend()) return;
  } else if (event.altKey) {
    return;
  } else if (arrow) {
    if (meant.length > 0 && !event.shiftKey) step(meant, arrow, scene.value);
    else pan(-arrow.x * KEY_PAN, -arrow.y * KEY_PAN);
  } else {
    const action = actions(meant, scene.value)[event.key.toLowerCase()];
    if (!action) return;
    action();
  }
  event.preventDefault();
}

function actions(tokens: Token[], here: Scene): Record<string, (() => unknown) | undefined> {
  const [first] = tokens;
  const remove = () => (inHand.value ? inHand.value.remove?.() : gmKit.value?.removeTokens(tokens));
  return {
    ...Object.fromEntries(toolsOnOffer.value.map((tool) => [tool.shortcut, () => takeUp(tool)])),
    v: () => takeUp(),
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    "0": () => fit(here),
    q: () => turn(tokens, -1, here),
    e: () => turn(tokens, 1, here),
    n: first && (() => sayWhere(first, here)),
    o: first && (() => workNearestDoor(first)),
    delete: remove,
    backspace: remove,
    escape: backOut,
  };
}

/** One step at a time: the drag, the tool's work, the tool, the selection. */
function backOut(): void {
  if (letGo() || inHand.value?.finish?.()) return;
  if (spotWanted.value) stopPicking();
  else if (inHand.value) takeUp();
  else [selection.value, marked.value] = [{}, []];
}
