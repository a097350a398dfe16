import { useState } from "preact/hooks";
import { find } from "../session/entities";
import { uploadUrl } from "../session/files";
import { PICTURES, upload } from "../session/uploading";
import { chooseFiles } from "../ui/choosing";
import { IconButton } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import { text } from "../widgets/build";
import { Field } from "../widgets/Field";
import { amend, type Draft, draft, open, save } from "./draft";

const TITLE = text("title", "Title");
const HINT = "Markdown works: # Heading, **bold**, *italic*, - lists and tables.";

async function addPictures(files: File[]): Promise<void> {
  for (const file of files) {
    const id = await upload("handout", file);
    if (id) amend({ pictures: [...new Set([...(draft.value?.pictures ?? []), id])] });
  }
}

export function Editor({ page }: { page: Draft }) {
  const [problem, setProblem] = useState<string>();
  const [busy, setBusy] = useState(false);
  const isHandout = page.kind === "handout";
  const body = text("text", "Text", { multiline: true, hint: HINT, max_length: 10_000_000 });
  const submit = async (event: Event) => {
    event.preventDefault();
    if (busy) return;
    if (!page.title.trim()) return setProblem("Give it a title.");
    setBusy(true);
    const answer = await save(page);
    setBusy(false);
    if (answer.ok) return;
    const clashed = answer.error.code === "edit_conflict";
    if (clashed) amend({ was: find("private_note", page.id)?.text });
    setProblem(
      clashed ? "This note was changed on another device. Save again to keep this text." : answer.error.message,
    );
  };
  return (
    <form class="scrolls" onSubmit={submit}>
      <div class="section stack editor">
        <h3>{isHandout ? "A handout" : "A private note"}</h3>
        <Field field={TITLE} value={page.title} onChange={(title) => amend({ title: String(title) })} />
        <Field field={body} value={page.text} onChange={(typed) => amend({ text: String(typed) })} />
        <div class="gallery">
          {page.pictures.map((id) => (
            <div key={id}>
              <img src={uploadUrl(id)} alt="" />
              <IconButton
                icon="close"
                label={`Remove ${find("upload", id)?.name ?? "the picture"}`}
                onClick={() => amend({ pictures: page.pictures.filter((other) => other !== id) })}
              />
            </div>
          ))}
        </div>
        <Problem text={problem} />
        <div class="buttons">
          <button type="submit" class="primary" aria-busy={busy}>
            Save
          </button>
          {isHandout && (
            <button type="button" onClick={() => chooseFiles(PICTURES, true, addPictures)}>
              Add pictures
            </button>
          )}
          <button type="button" class="quiet" onClick={() => open(page.id)}>
            Cancel
          </button>
        </div>
      </div>
    </form>
  );
}
