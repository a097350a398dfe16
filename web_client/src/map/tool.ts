/** What a tool is, and which one is in hand. */
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import type { IconName } from "../ui/Icon";
import type { Scene, Token, Wall } from "../wire";
import { inCells } from "./camera";
import type { Point } from "./geometry";

/** A place on the scene, with what is there and which keys are held. */
export interface Pointing extends Point {
  scene: Scene;
  token?: Token;
  door?: Wall;
  /** Alt: nothing snaps. */
  free: boolean;
  /** Shift. */
  adding: boolean;
}

export interface Drag {
  move(to: Pointing): void;
  /** Let go, as opposed to given up. */
  drop?(at: Pointing): void;
  /** Comes last, either way. */
  end?(): void;
  /** A waypoint is wanted here. */
  bend?(at: Pointing): void;
}

export interface Tool {
  label: string;
  icon: IconName;
  shortcut?: string;
  /** If it gives no drag, the map is panned. */
  drag?(from: Pointing): Drag | undefined;
  click?(at: Pointing, twice: boolean): void;
  /** Drops whatever is half done, and says whether anything was. */
  finish?(): boolean;
  /** The Delete key. */
  remove?(): void;
  Options?: FunctionComponent<{ scene: Scene }>;
  Layer?: FunctionComponent<{ scene: Scene }>;
}

/** With none, tokens are selected and moved. */
export const inHand = signal<Tool>();
/** Where the pointer is, while it is over the map. */
export const cursor = signal<Pointing>();

export function takeUp(tool?: Tool): void {
  inHand.peek()?.finish?.();
  inHand.value = tool;
}

/** How near the pointer must be to something, in cells. */
export const reach = () => inCells(matchMedia("(pointer: coarse)").matches ? 18 : 10);
