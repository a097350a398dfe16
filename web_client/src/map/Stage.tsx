import { isGm } from "../session/entities";
import { scene } from "../session/view";
import { IconButton } from "../ui/Icon";
import { spotWanted, stopPicking } from "../widgets/SpotInput";
import type { Scene } from "../wire";
import { gmKit } from "./gmKit";
import { MapView } from "./MapView";
import { Selection } from "./Selection";
import { newScene } from "./sceneForms";
import { Toolbar } from "./Toolbar";
import { inHand, takeUp } from "./tool";

/** The map with its tools. */
export function Stage() {
  const [here, gm] = [scene.value, gmKit.value];
  return (
    <main class="stage">
      {here ? (
        <>
          <Toolbar here={here} />
          <MapView scene={here} />
        </>
      ) : (
        <div class="no-scene">
          <h2>No map yet</h2>
          <p>
            {isGm.value
              ? "Drop a picture or a Universal VTT file here. Dice, chat and sheets work without one."
              : "It appears here when the GM shows one."}
          </p>
          {gm && (
            <div class="buttons">
              <button type="button" class="primary" onClick={gm.chooseMaps}>
                Bring in a map
              </button>
              <button type="button" onClick={newScene}>
                New scene
              </button>
            </div>
          )}
        </div>
      )}
      <Tray here={here} />
    </main>
  );
}

/** At the foot of the map: what is being picked, or the tool in hand, or who is selected. */
function Tray({ here }: { here?: Scene }) {
  const tool = inHand.value;
  if (spotWanted.value) {
    return (
      <div class="selection card heading">
        <h2>Pick a place on the map</h2>
        <button type="button" onClick={stopPicking}>
          Cancel
        </button>
      </div>
    );
  }
  return here && tool?.Options ? (
    <section class="selection tool-options card" aria-label={`Tool: ${tool.label}`}>
      <header class="heading">
        <h2>{tool.label}</h2>
        <IconButton icon="close" label="Put the tool down" onClick={() => takeUp()} />
      </header>
      <tool.Options scene={here} />
    </section>
  ) : (
    <Selection />
  );
}
