import { Fragment } from "preact";
import { toolsOnOffer } from "../map/tools";
import { isGm } from "../session/entities";

type Keys = [keys: string, does: string];

const MOD = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

const ANYWHERE: Keys[] = [
  [`${MOD} K`, "Find any command"],
  ["/", "Go to the chat box"],
  [`${MOD} Z`, "Undo"],
  [`${MOD} Shift Z`, "Redo"],
  ["?", "This sheet"],
];

const MAP: Keys[] = [
  ["Enter", "Select the token in focus"],
  ["Arrows", "Move it"],
  ["Q E", "Turn it"],
  ["O", "Open or shut the nearest door"],
  ["N", "Hear what is near"],
  ["Shift Arrows", "Pan"],
  ["+ − 0", "Zoom, or fit the scene"],
  ["Esc", "Let go"],
];

const GM_MAP: Keys[] = [
  [`${MOD} C`, "Copy tokens"],
  [`${MOD} V`, "Paste them"],
  ["Delete", "Remove what is selected"],
];

export function Shortcuts() {
  const tools = toolsOnOffer.value.map(({ shortcut = "", label }): Keys => [shortcut.toUpperCase(), label]);
  const groups = {
    Anywhere: ANYWHERE,
    Tools: [["V", "Move"], ...tools],
    "On the map": [...MAP, ...(isGm.value ? GM_MAP : [])],
  };
  return (
    <div class="shortcuts">
      {Object.entries(groups).map(([title, rows]) => (
        <section key={title}>
          <h3>{title}</h3>
          <dl>
            {rows.map(([keys = "", does]) => (
              <Fragment key={keys}>
                <dt>
                  {keys.split(" ").map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{does}</dd>
              </Fragment>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
}
