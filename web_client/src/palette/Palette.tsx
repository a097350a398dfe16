import { useLayoutEffect, useState } from "preact/hooks";
import { closeModal } from "../ui/Modal";
import { type Entry, entriesFor } from "./entries";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function Palette() {
  const [search, setSearch] = useState("");
  const [at, setAt] = useState(0);
  const entries = entriesFor(search);

  // The dialog gives the focus back as it closes, so what takes the focus must come after that.
  const choose = (entry?: Entry) => {
    closeModal();
    setTimeout(() => entry?.run());
  };
  const key = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (step) setAt((at + step + entries.length) % entries.length);
    else if (event.key === "Enter" && !event.isComposing) choose(entries[at]);
    else return;
    event.preventDefault();
  };
  useLayoutEffect(() => document.getElementById(`entry-${at}`)?.scrollIntoView({ block: "nearest" }), [at, search]);

  return (
    <div class="palette">
      <input
        role="combobox"
        aria-label="Command"
        aria-expanded="true"
        aria-controls="entries"
        aria-activedescendant={`entry-${at}`}
        placeholder="An action, a name, or 2d6+3"
        autocomplete="off"
        value={search}
        onKeyDown={key}
        onInput={(event) => {
          setSearch(event.currentTarget.value);
          setAt(0);
        }}
      />
      <div id="entries" role="listbox" aria-label="Commands">
        {entries.map((entry, index) => (
          <button
            key={index}
            id={`entry-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === at}
            onClick={() => choose(entry)}
          >
            {entry.label} <small>{entry.where}</small>
          </button>
        ))}
      </div>
    </div>
  );
}
