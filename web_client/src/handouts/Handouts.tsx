import { useState } from "preact/hooks";
import { all, find, isGm } from "../session/entities";
import { matches } from "../ui/format";
import { LONG_LIST } from "../widgets/ChoiceInput";
import { unreadHandouts } from "./arrivals";
import { draft, open, openPage, type Page, write } from "./draft";
import { Editor } from "./Editor";
import { Reader, whoHas } from "./Reader";
import { Sounds } from "./Sounds";

/** The tab for the GM's handouts, one's own notes, and sounds. */
export function Handouts() {
  const [search, setSearch] = useState("");
  const page = find("handout", openPage.value) ?? find("private_note", openPage.value);
  if (draft.value) return <Editor page={draft.value} />;
  if (page) return <Reader key={page.id} page={page} />;
  const found = (pages: Page[]) =>
    pages
      .filter(({ title, text }) => !search || matches(search, title, text))
      .sort((a, b) => a.title.localeCompare(b.title));
  return (
    <div class="scrolls">
      {(all("handout").length + all("private_note").length > LONG_LIST || search) && (
        <div class="section">
          <input
            type="search"
            aria-label="Search handouts and notes"
            placeholder="Search"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </div>
      )}
      <section class="section" aria-label={isGm.value ? "For players" : "From the GM"}>
        <header class="heading">
          <h3>{isGm.value ? "For players" : "From the GM"}</h3>
          {isGm.value && (
            <button type="button" onClick={() => write("handout")}>
              New handout
            </button>
          )}
        </header>
        <Pages
          pages={found(all("handout"))}
          empty={isGm.value ? "Players get a handout only when you share it." : "Nothing yet."}
        />
      </section>
      <section class="section" aria-label="Your notes">
        <header class="heading">
          <h3>Your notes</h3>
          <button type="button" onClick={() => write("private_note")}>
            New note
          </button>
        </header>
        <Pages pages={found(all("private_note"))} empty="Nobody else at the table can read these." />
      </section>
      {isGm.value && <Sounds />}
    </div>
  );
}

function Pages({ pages, empty }: { pages: Page[]; empty: string }) {
  return pages.length === 0 ? (
    <p class="empty">{empty}</p>
  ) : (
    <ul class="rows">
      {pages.map((page) => (
        <li key={page.id} class="row">
          <div class="about">
            <button type="button" class="link title" onClick={() => open(page.id)}>
              {page.title}
            </button>
          </div>
          {page.kind === "handout" && isGm.value && <small>{whoHas(page)}</small>}
          {unreadHandouts.value.some(({ id }) => id === page.id) && <span class="tag warning">New</span>}
        </li>
      ))}
    </ul>
  );
}
