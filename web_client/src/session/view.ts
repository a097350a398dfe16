/** What this tab is looking at. */
import { computed, signal } from "@preact/signals";
import type { Entities, PlayersView, Token } from "../wire";
import { all, find, table } from "./entities";
import { logSearch } from "./messages";
import { kept } from "./storage";

const narrow = matchMedia("(max-width: 760px)");
export const onPhone = signal(narrow.matches);
narrow.addEventListener("change", () => {
  onPhone.value = narrow.matches;
});

export const tab = kept<string | undefined>("tab", "panel", undefined);
export const sheetId = kept<string | undefined>("tab", "sheet", undefined);

/** A GM can work on a scene that the players are not shown. */
export const visitedScene = kept<string | undefined>("tab", "scene", undefined);
/** A player is sent one scene at most. */
export const scene = computed(
  () => find("scene", visitedScene.value) ?? find("scene", table.value?.scene) ?? all("scene")[0],
);

/** Set while a GM looks through a player's eyes. */
export const viewedAs = signal<PlayersView>();
const viewedThings = computed(() => viewedAs.value && new Set(viewedAs.value.things));

/** The things of one kind that are drawn on the scene. */
export function onMap<K extends "token" | "area" | "marking" | "wall" | "light" | "fog_patch">(kind: K): Entities[K][] {
  const [here, only] = [scene.value?.id, viewedThings.value];
  return all(kind).filter((each) => each.scene === here && (!only || only.has(each.id)));
}

export const tokens = computed(() => onMap("token"));
export const tokenOf = (character: string | undefined) =>
  character ? tokens.value.find((token) => token.character === character) : undefined;

export const selection = signal<{ token?: string; character?: string; group?: string[] }>({});
export const selectedToken = computed(() => {
  const { token, character } = selection.value;
  return tokens.value.find(({ id }) => id === token) ?? tokenOf(character);
});
export const selectedCharacter = computed(() => find("character", selection.value.character));

export const selectedTokens = computed(() =>
  tokens.value.filter((token) => token === selectedToken.value || selection.value.group?.includes(token.id)),
);

export function selectTokens(chosen: Pick<Token, "id" | "character">[]): void {
  const [only] = chosen;
  selection.value =
    chosen.length > 1 ? { group: chosen.map(({ id }) => id) } : { token: only?.id, character: only?.character };
}

/** The characters under the last template, until a form takes them as its targets. */
export const marked = signal<string[]>([]);

export function showMap(): void {
  if (onPhone.value) tab.value = "map";
}

export function selectCharacter(character: string): void {
  selection.value = { character };
  showMap();
}

export function openSheet(character: string): void {
  sheetId.value = character;
  tab.value = "characters";
}

export function searchLog(words = ""): void {
  logSearch.value = words;
  tab.value = "log";
}
