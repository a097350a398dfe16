/** What keys do anywhere at the table. The map has its own. */
import { openPalette, openShortcuts } from "../palette/opening";
import { logSearch } from "../session/messages";
import { tab } from "../session/view";
import { redo, undo } from "./undo";

function goToChat(): void {
  [tab.value, logSearch.value] = ["log", undefined];
  setTimeout(() => document.querySelector<HTMLElement>(".composer textarea")?.focus());
}

function actionFor({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent): (() => unknown) | undefined {
  const typing = (target as Element).closest?.("input, textarea, select, dialog");
  const chord = ctrlKey || metaKey ? key?.toLowerCase() : undefined;
  if (chord === "k") return openPalette;
  if (typing) return undefined;
  if (chord === "z") return shiftKey ? redo : undo;
  return chord ? undefined : { "?": openShortcuts, "/": goToChat }[key];
}

export function tableKeys(event: KeyboardEvent): void {
  const action = !event.repeat && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
