/** All that this seat can do just now. Plugins' buttons are found in what the server sent, so theirs are here too. */
import { bringIntoView } from "../map/camera";
import { takeUp } from "../map/tool";
import { toolsOnOffer } from "../map/tools";
import { askForRoll } from "../panel/Composer";
import { tabs } from "../panel/Panel";
import { invite } from "../panel/People";
import { rollSaved, saveRoll } from "../panel/SavedRolls";
import { all, isGm, isMine, mayUse, panels } from "../session/entities";
import { act } from "../session/outbox";
import { openSheet, scene, searchLog, selectedCharacter, selectTokens, showMap, tab, tokens } from "../session/view";
import { openSimulator } from "../simulator/opening";
import { isActing } from "../table/Turn";
import { redo, undo } from "../table/undo";
import { matches } from "../ui/format";
import { theme } from "../ui/theme";
import { activate, titleOf } from "../widgets/forms";
import type { Button, Character, Section } from "../wire";
import { openShortcuts } from "./opening";

export interface Entry {
  label: string;
  where: string;
  run: () => unknown;
}

const MOST = 40;
const DICE = /^\(?\d*d(\d|%|f\b)/i;

const entry = (label: string, where: string, run: () => unknown): Entry => ({ label, where, run });
const pressing = (button: Button, where: string, subject?: string, label = titleOf(button)) =>
  entry(label, where, () => activate(button, subject, document.activeElement));

function buttonsIn(sections: Record<string, Section> = {}, character?: Character): Entry[] {
  return Object.values(sections).flatMap(({ title, widgets }) =>
    widgets
      .flatMap((widget) => (widget.type === "rows" ? widget.rows.flatMap((row) => row.widgets) : [widget]))
      .flatMap((widget) => {
        const where = character?.name ?? title;
        // What destroys something is left where it stands, in its context.
        if (widget.type === "button") return widget.style === "danger" ? [] : [pressing(widget, where, character?.id)];
        if (widget.type !== "figure" || !widget.roll) return [];
        return [pressing(widget.roll, where, character?.id, widget.roll.title ?? `Roll ${widget.label}`)];
      }),
  );
}

function onTheMap(): Entry[] {
  const there = (label: string, where: string, run: () => void) =>
    entry(label, where, () => {
      showMap();
      run();
    });
  return [
    ...tokens.value.map((token) =>
      there(`Select ${token.name}`, "Map", () => {
        selectTokens([token]);
        bringIntoView(token);
        requestAnimationFrame(() => document.querySelector<HTMLElement>(`[data-token="${token.id}"]`)?.focus());
      }),
    ),
    ...(scene.value ? toolsOnOffer.value : []).map((tool) => there(tool.label, "Map tool", () => takeUp(tool))),
  ];
}

function everything(): Entry[] {
  const usable = all("character").filter(mayUse);
  const inHand = usable.filter((each) => each === selectedCharacter.value || isMine(each) || isActing(each));
  return [
    ...inHand.flatMap(({ id, name, actions }) => actions.map((button) => pressing(button, name, id))),
    ...all("saved_roll").map((roll) => entry(roll.name, "Saved roll", () => rollSaved(roll))),
    ...tabs.value.map(({ id, label }) => entry(label, "Tab", () => Object.assign(tab, { value: id }))),
    ...usable.map(({ id, name }) => entry(name, "Sheet", () => openSheet(id))),
    ...buttonsIn(panels.value?.sections),
    ...onTheMap(),
    ...inHand.flatMap((character) => buttonsIn(character.sheet, character)),
    entry("Undo", "Table", undo),
    entry("Redo", "Table", redo),
    entry("Save a roll", "Log", saveRoll),
    ...(isGm.value
      ? [entry("Invite players", "Table", () => invite()), entry("Ask for a roll", "Log", askForRoll)]
      : []),
    ...(isGm.value ? [entry("Simulate a fight", "Rules", openSimulator)] : []),
    ...["Light", "Dark"].map((name) =>
      entry(`${name} theme`, "This device", () => Object.assign(theme, { value: name.toLowerCase() })),
    ),
    entry("Keyboard shortcuts", "Help", openShortcuts),
  ];
}

export function entriesFor(search: string): Entry[] {
  const typed = search.trim();
  const line = typed.startsWith("/") ? typed : DICE.test(typed) && `/roll ${typed}`;
  if (line) return [entry(line, "Send", () => act("chat.send", { text: line }, `Send “${line}”`))];
  const starts = ({ label }: Entry) => Number(label.toLowerCase().startsWith(typed.toLowerCase()));
  const found = everything().filter(({ label, where }) => matches(typed, label, where));
  const best = found.sort((a, b) => starts(b) - starts(a)).slice(0, MOST);
  return typed ? [...best, entry(`Search the log for “${typed}”`, "Log", () => searchLog(typed))] : best;
}
