/** All that only a GM uses on the map. It is loaded as one part. */
import { fogging } from "./fogging";
import { lighting } from "./lighting";
import { walling } from "./walling";

export { chooseMaps } from "./importing";
export { Layers } from "./Layers";
export { AddMenu, SceneMenu, Showing, SightMenu } from "./menus";
export { Transfers } from "./Transfers";
export { changeTokens, copyKeys, removeTokens, TokenItems } from "./tokens";

export const tools = [walling, lighting, fogging];
