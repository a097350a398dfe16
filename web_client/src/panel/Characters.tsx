import { useState } from "preact/hooks";
import { carryCharacter } from "../map/dropping";
import { addReadyMade } from "../map/sceneForms";
import { all, find, isGm, isMine, mayUse, rules, seatName } from "../session/entities";
import { act } from "../session/outbox";
import { openSheet, scene, sheetId, tokenOf } from "../session/view";
import { grouped, matches } from "../ui/format";
import { Portrait } from "../ui/Portrait";
import { button, text } from "../widgets/build";
import { LONG_LIST } from "../widgets/ChoiceInput";
import { openForm } from "../widgets/forms";
import { Inline, SectionView } from "../widgets/Widgets";
import type { Character, Section } from "../wire";
import { Sheet } from "./Sheet";

const GROUPS = ["Yours", "The party", "Others"];
const rank = (character: Character) => (isMine(character) ? 0 : character.party ? 1 : 2);

export const isFree = (character: Character) => character.party && !character.owner;

function create(): void {
  const form = button("New character", "character.create", { submit: "Create", fields: [text("name", "Name")] });
  openForm(form, undefined, { prepare: (args) => (args.name ? args : {}) });
}

/** `sections` are those that plugins put on this tab. */
export function Characters({ sections }: { sections: Section[] }) {
  const [search, setSearch] = useState("");
  const open = find("character", sheetId.value);
  if (open) return <Sheet key={open.id} character={open} />;
  const everyone = all("character").sort((a, b) => rank(a) - rank(b));
  const found = everyone.filter(({ name }) => matches(search, name));
  return (
    <div class="scrolls">
      <div class="section buttons">
        <button type="button" onClick={create}>
          New character
        </button>
        {isGm.value && !!rules.value?.samples.length && (
          <button type="button" onClick={() => addReadyMade(scene.value)}>
            Add a ready-made character
          </button>
        )}
        {(everyone.length > LONG_LIST || search) && (
          <input
            type="search"
            aria-label="Search characters"
            placeholder="Search"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
      {grouped(found, (character) => GROUPS[rank(character)] ?? "").map(([title, group]) => (
        <section key={title} class="section" aria-label={title}>
          <h3>{title}</h3>
          <ul class="rows">
            {group.map((character) => (
              <CharacterRow key={character.id} character={character} />
            ))}
          </ul>
        </section>
      ))}
      {sections.map((section) => (
        <SectionView key={section.id} section={section} />
      ))}
    </div>
  );
}

function CharacterRow({ character }: { character: Character }) {
  const { id, name, owner, hidden, status } = character;
  const claim = async () => {
    // They may have moved on to another tab by the time that it is answered.
    if ((await act("character.claim", { character: id }, `Take ${name}`)).ok) sheetId.value = id;
  };
  const notes = [owner && seatName(owner), isFree(character) && "Free to take", hidden && "Hidden"];
  return (
    <li class="row character" draggable={isGm.value} onDragStart={(event) => carryCharacter(event, id)}>
      <Portrait of={character} art={tokenOf(id)?.art} />
      <div class="about">
        {mayUse(character) || Object.keys(character.sheet).length > 0 ? (
          <button type="button" class="link title" onClick={() => openSheet(id)}>
            {name}
          </button>
        ) : (
          <span class="title">{name}</span>
        )}
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </div>
      {isFree(character) && !isGm.value ? (
        <button type="button" class="primary" aria-label={`Play ${name}`} onClick={claim}>
          Play
        </button>
      ) : (
        <div class="status">
          <Inline widgets={status} />
        </div>
      )}
    </li>
  );
}
