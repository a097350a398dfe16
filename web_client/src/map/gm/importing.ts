/** Maps, chosen or dropped on the window. */
import { signal } from "@preact/signals";
import { PICTURES, sendFile } from "../../session/uploading";
import { showMap, visitedScene } from "../../session/view";
import { chooseFiles } from "../../ui/choosing";
import type { MapAdded, Scene } from "../../wire";
import { tokenAt } from "../gestures";
import { giveArt } from "./tokens";

const MAPS = `${PICTURES},.dd2vtt,.uvtt,.df2vtt`;

/** The map that has just come in, while its next steps are on offer. */
export const arrived = signal<MapAdded>();
export const filesOverhead = signal(false);

async function bringIn(files: File[]): Promise<void> {
  for (const file of files) {
    const added = await sendFile<MapAdded>("maps", {}, file);
    if (!added) return;
    [visitedScene.value, arrived.value] = [added.scene, added];
    showMap();
  }
}

export const chooseMaps = () => chooseFiles(MAPS, true, bringIn);

export const choosePicture = ({ id }: Scene) =>
  chooseFiles(MAPS, false, ([file]) => file && sendFile("maps", { scene: id }, file));

/** A picture dropped on a token is its art. Anywhere else but a file field, a file is a map. */
export function takeDrops(): () => void {
  const listening = new AbortController();
  const isOurs = (event: DragEvent) =>
    !!event.dataTransfer?.types.includes("Files") && !(event.target as Element).closest?.("input[type=file]");
  const on = (type: "dragover" | "dragleave" | "drop", then?: (event: DragEvent) => void) => {
    const listener = (event: DragEvent) => {
      filesOverhead.value = type === "dragover" && isOurs(event);
      if (!isOurs(event)) return;
      event.preventDefault();
      then?.(event);
    };
    addEventListener(type, listener, listening);
  };
  on("dragover");
  on("dragleave");
  on("drop", (event) => {
    const [files, token] = [[...(event.dataTransfer?.files ?? [])], tokenAt(event)];
    void (token && files[0]?.type.startsWith("image/") ? giveArt([token], files[0]) : bringIn(files));
  });
  return () => listening.abort();
}
