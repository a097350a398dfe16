/** What this tab is looking at. */
import { computed, signal } from "@preact/signals";
import { all, find, isGm, table } from "./entities";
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
export const scene = computed(() => {
  const shown = find("scene", table.value?.scene);
  return isGm.value ? (find("scene", visitedScene.value) ?? shown ?? all("scene")[0]) : shown;
});
export const tokens = computed(() => all("token").filter((token) => token.scene === scene.value?.id));
export const tokenOf = (character: string | undefined) =>
  character ? tokens.value.find((token) => token.character === character) : undefined;

export const selection = signal<{ token?: string; character?: string }>({});
export const selectedToken = computed(() => {
  const { token, character } = selection.value;
  return tokens.value.find(({ id }) => id === token) ?? tokenOf(character);
});
export const selectedCharacter = computed(() => find("character", selection.value.character));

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
