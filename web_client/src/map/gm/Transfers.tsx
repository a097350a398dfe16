import { useEffect } from "preact/hooks";
import { table } from "../../session/entities";
import { type Transfer, transfers } from "../../session/uploading";
import { scene, selection, viewedAs } from "../../session/view";
import { counted } from "../../ui/format";
import { IconButton } from "../../ui/Icon";
import { Problem } from "../../ui/Notices";
import { topForm } from "../../widgets/forms";
import type { MapAdded, Scene } from "../../wire";
import { inHand, takeUp } from "../tool";
import { aligning } from "./aligning";
import { arrived, choosePicture, filesOverhead, takeDrops } from "./importing";
import { SceneSwitch } from "./SceneSwitch";

/** Files on their way, and what came of the last map. */
export function Transfers() {
  useEffect(takeDrops, []);
  // Once the GM is at work on the map, its card has done its job.
  useEffect(dismiss, [inHand.value, topForm.value, selection.value, viewedAs.value, table.value?.scene]);
  const [added, here] = [arrived.value, scene.value];
  return (
    <>
      {filesOverhead.value && <div class="drop-zone">Drop a map anywhere, or a picture on a token</div>}
      <div class="transfers">
        {transfers.value.map((transfer) => (
          <TransferView key={transfer.close} transfer={transfer} />
        ))}
        {added && here?.id === added.scene && transfers.value.length === 0 && <Arrival added={added} here={here} />}
      </div>
    </>
  );
}

function dismiss(): void {
  arrived.value = undefined;
}

function TransferView({ transfer: { name, share, problem, close } }: { transfer: Transfer }) {
  return (
    <section class="card" aria-label={`Upload: ${name}`}>
      <header class="heading">
        <h2>{name}</h2>
        <IconButton icon="close" label={problem ? "Close" : "Stop sending"} onClick={close} />
      </header>
      {problem ? (
        <Problem text={problem} />
      ) : (
        <>
          {share < 1 ? <progress key="sending" aria-label="Sent" value={share} /> : <progress aria-label="Reading" />}
          <small>{share < 1 ? `Sending: ${Math.floor(100 * share)}%` : "The server is reading it…"}</small>
        </>
      )}
    </section>
  );
}

function Arrival({ added, here }: { added: MapAdded; here: Scene }) {
  const parts = Object.entries({ wall: added.walls, door: added.doors, light: added.lights }).filter(
    ([, count]) => count,
  );
  return (
    <section class="card" aria-label="The new map">
      <header class="heading">
        <h2>{here.name}</h2>
        <IconButton icon="close" label="Close" onClick={dismiss} />
      </header>
      <p role="status">
        {[`${here.columns} by ${here.rows} cells`, ...parts.map(([noun, count]) => counted(count, noun))].join(", ")}.
      </p>
      <div class="buttons">
        <SceneSwitch scene={here} name={added.walls ? "vision" : "fog"} />
        {added.lights > 0 && <SceneSwitch scene={here} name="dark" />}
        {here.picture && !added.walls && (
          <button type="button" onClick={() => takeUp(aligning)}>
            Align the grid
          </button>
        )}
        {!here.picture && (
          <button type="button" onClick={() => choosePicture(here)}>
            Give it a picture
          </button>
        )}
      </div>
    </section>
  );
}
