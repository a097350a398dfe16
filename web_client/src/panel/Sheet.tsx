import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { find, isGm, seatName } from "../session/entities";
import { act } from "../session/outbox";
import { kept } from "../session/storage";
import { scene, sheetId, tokenOf } from "../session/view";
import { grouped } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { Portrait } from "../ui/Portrait";
import { Tabs } from "../ui/Tabs";
import { OnPaper, Subject } from "../widgets/context";
import { Inline, inOrder, SectionView } from "../widgets/Widgets";
import type { Character, Section } from "../wire";

const chosenTabs = kept<Record<string, string>>("tab", "sheet-tabs", {});
const printing = signal<{ character: string }>();

function layOut(character: Character) {
  const sections = inOrder(character.sheet);
  const loose = sections.filter((section) => !section.pinned);
  return { pinned: sections.filter((section) => section.pinned), tabs: grouped(loose, (section) => section.tab) };
}

const draw = (sections: Section[]) => sections.map((section) => <SectionView key={section.id} section={section} />);

export function Sheet({ character }: { character: Character }) {
  const { id, name, actions, status, ready } = character;
  const page = useRef<HTMLDivElement>(null);
  const { pinned, tabs } = layOut(character);
  const names = tabs.map(([title]) => title);
  const index = Math.max(0, names.indexOf(chosenTabs.value[id] ?? ""));
  const [title = "", sections = []] = tabs[index] ?? [];
  const turnTo = (tab = title) => {
    chosenTabs.value = { ...chosenTabs.value, [id]: tab };
    page.current?.scrollTo({ top: 0 });
  };
  const close = () => {
    sheetId.value = undefined;
  };
  const print = () => {
    printing.value = { character: id };
  };
  const here = scene.value;
  return (
    <Subject.Provider value={id}>
      <section class="sheet" aria-label={`Sheet: ${name}`}>
        <header class="heading">
          <IconButton icon="back" label="All characters" onClick={close} />
          <Portrait of={character} art={tokenOf(id)?.art} />
          <h2>{name}</h2>
          <button type="button" class="quiet" onClick={print}>
            Print
          </button>
        </header>
        <div class="buttons">
          <Inline widgets={[...actions, ...status.filter((part) => part.type === "tag")]} />
          {isGm.value && here && !tokenOf(id) && (
            <button type="button" onClick={() => act("token.create", { scene: here.id, character: id }, "Add a token")}>
              Put on the map
            </button>
          )}
        </div>
        {pinned.length > 0 && <div class="pinned">{draw(pinned)}</div>}
        {names.length > 1 && (
          <Tabs label="Sheet" tabs={names.map((id) => ({ id, label: id }))} current={title} onChoose={turnTo} />
        )}
        <div ref={page} class="scrolls" role="tabpanel" aria-label={title}>
          {draw(sections)}
          {!ready && names.length > 1 && (
            <div class="section buttons steps">
              <button type="button" disabled={index === 0} onClick={() => turnTo(names[index - 1])}>
                Back
              </button>
              {index < names.length - 1 && (
                <button type="button" class="primary" onClick={() => turnTo(names[index + 1])}>
                  Next step
                </button>
              )}
            </div>
          )}
        </div>
      </section>
    </Subject.Provider>
  );
}

/** Every tab of one sheet, which takes the page's place on paper. */
export function PrintedSheet() {
  const order = printing.value;
  const character = find("character", order?.character);
  useEffect(() => {
    if (!order) return;
    const done = () => {
      printing.value = undefined;
    };
    addEventListener("afterprint", done, { once: true });
    window.print();
  }, [order]);
  if (!order || !character) return null;
  const { pinned, tabs } = layOut(character);
  return (
    <OnPaper.Provider value={true}>
      <Subject.Provider value={character.id}>
        <div class="printed">
          <h1>{character.name}</h1>
          <p>Played by {seatName(character.owner)}</p>
          <div class="columns">{draw([...pinned, ...tabs.flatMap(([, sections]) => sections)])}</div>
        </div>
      </Subject.Provider>
    </OnPaper.Provider>
  );
}
