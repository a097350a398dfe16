/** A scene's picture, in tiles: those in the window at the detail that the zoom calls for, over one of the whole. */
import { useComputed } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { status } from "../../session/connection";
import { all } from "../../session/entities";
import { fetchFile } from "../../session/files";
import { scene as currentScene } from "../../session/view";
import { clamp } from "../../ui/format";
import type { Explored, Picture, Scene } from "../../wire";
import { camera, inWindow } from "../camera";
import { CELL } from "../geometry";

const TILE = 512;
/** Tiles that have left the window are kept, up to this many. */
const SPARE = 32;
const RETRY_MS = 3000;

/** As `level/column/row`, the whole picture's first. */
function tilesInWindow(picture: Picture): string[] {
  const shrunk = picture.pixels_per_cell / (CELL * camera.value.zoom * Math.min(2, devicePixelRatio));
  const level = clamp(Math.floor(Math.log2(shrunk) + 0.3), 0, picture.levels - 1);
  const index = (cells: number, start: number, pixels: number) =>
    Math.floor(clamp(start + cells * picture.pixels_per_cell, 0, pixels - 1) / (TILE << level));
  const [from, to] = inWindow();
  const tiles = new Set([`${picture.levels - 1}/0/0`]);
  for (let row = index(from.y, picture.top, picture.height); row <= index(to.y, picture.top, picture.height); row++) {
    for (let x = index(from.x, picture.left, picture.width); x <= index(to.x, picture.left, picture.width); x++) {
      tiles.add(`${level}/${x}/${row}`);
    }
  }
  return [...tiles];
}

export function PictureView({ scene, picture }: { scene: Scene; picture: Picture }) {
  // As text, so that a pan draws this again only when another tile comes into the window.
  const listed = useComputed(() => tilesInWindow(currentScene.value?.picture ?? picture).join());
  const wanted = listed.value.split(",");
  const kept = useRef<string[]>([]);
  kept.current = [...kept.current.filter((tile) => !wanted.includes(tile)).slice(-SPARE), ...wanted];
  return (
    <div class="tiles">
      {kept.current.toSorted().map((tile) => (
        <Tile key={tile} {...{ tile, scene, picture }} wanted={wanted.includes(tile)} />
      ))}
    </div>
  );
}

const editions = new WeakMap<Explored, number>();
let lastEdition = 0;

/** Differs for each change to a chunk. */
function editionOf(chunk: Explored): number {
  if (!editions.has(chunk)) editions.set(chunk, ++lastEdition);
  return editions.get(chunk) ?? 0;
}

function Tile({ tile, scene, picture, wanted }: { tile: string; scene: Scene; picture: Picture; wanted: boolean }) {
  const [level = 0, column = 0, row = 0] = tile.split("/").map(Number);
  const side = TILE << level;
  const inCells = (pixels: number) => pixels / picture.pixels_per_cell;
  const [x, y] = [inCells(column * side - picture.left), inCells(row * side - picture.top)];
  const width = inCells(Math.min(side, picture.width - column * side));
  const height = inCells(Math.min(side, picture.height - row * side));
  const meets = (chunk: Explored) => {
    const [left, top, across] = [chunk.left / chunk.per_cell, chunk.top / chunk.per_cell, chunk.width / chunk.per_cell];
    return left <= x + width && left + across >= x && top <= y + height && top + across >= y;
  };
  const edition = [scene.vision || scene.fog, ...all("explored").filter(meets).map(editionOf)].join();
  const url = useTile(`scenes/${scene.id}/tiles/${tile}`, edition, wanted && status.value === "live");
  const zIndex = wanted && level < picture.levels - 1 ? picture.levels : picture.levels - 1 - level;
  const style = { left: x * CELL, top: y * CELL, width: width * CELL, height: height * CELL, zIndex };
  return url ? <img src={url} alt="" draggable={false} style={style} /> : null;
}

/** Fetched again when its edition changes, though never twice at once. The old one shows meanwhile. */
function useTile(path: string, edition: string, wanted: boolean): string | undefined {
  const [shown, setShown] = useState<{ edition?: string; url?: string }>({});
  const stale = wanted && shown.edition !== edition;
  useEffect(() => {
    if (!stale) return undefined;
    const fetching = new AbortController();
    const load = async () => {
      const blob = await fetchFile(path, fetching.signal);
      const url = blob?.size ? await decoded(blob) : undefined;
      if (!blob) await new Promise((later) => setTimeout(later, RETRY_MS));
      if (!fetching.signal.aborted) setShown(blob ? { edition, url } : { ...shown });
      else if (url) URL.revokeObjectURL(url);
    };
    void load();
    return () => fetching.abort();
  }, [stale, shown]);
  useEffect(() => () => URL.revokeObjectURL(shown.url ?? ""), [shown.url]);
  return shown.url;
}

/** Ready to draw, so that swapping it in does not flicker. */
async function decoded(blob: Blob): Promise<string> {
  const src = URL.createObjectURL(blob);
  await Object.assign(new Image(), { src })
    .decode()
    .catch(() => {});
  return src;
}
