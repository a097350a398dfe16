import { isGm } from "../session/entities";
import { scene } from "../session/view";
import { spotWanted, stopPicking } from "../widgets/SpotInput";
import { MapView } from "./MapView";
import { Selection } from "./Selection";
import { newScene } from "./sceneForms";
import { Toolbar } from "./Toolbar";

/** The map with its tools. */
export function Stage() {
  const here = scene.value;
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
          <p>{isGm.value ? "Dice, chat and sheets work without one." : "It appears here when the GM shows one."}</p>
          {isGm.value && (
            <button type="button" class="primary" onClick={newScene}>
              New scene
            </button>
          )}
        </div>
      )}
      {spotWanted.value ? (
        <div class="selection card heading">
          <h2>Pick a place on the map</h2>
          <button type="button" onClick={stopPicking}>
            Cancel
          </button>
        </div>
      ) : (
        <Selection />
      )}
    </main>
  );
}
