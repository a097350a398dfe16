import { useEffect } from "preact/hooks";
import { isGm, seatName } from "../session/entities";
import { uploadUrl } from "../session/files";
import { act } from "../session/outbox";
import { IconButton } from "../ui/Icon";
import { confirmFirst, showModal } from "../ui/Modal";
import { button, choice } from "../widgets/build";
import { openForm } from "../widgets/forms";
import type { Handout } from "../wire";
import { markRead } from "./arrivals";
import { open, type Page, write } from "./draft";
import { Markdown } from "./Markdown";

export function whoHas({ everyone, seats = [] }: Handout): string {
  if (everyone) return "Shared with everyone";
  return seats.length > 0 ? `Shared with ${seats.map(seatName).join(", ")}` : "Not shared";
}

export function Reader({ page }: { page: Page }) {
  useEffect(() => markRead(page.id), [page.id]);
  const handout = page.kind === "handout" ? page : undefined;
  const remove = () => {
    const forget = () => act("note.delete", { note: page.id }, `Delete ${page.title}`);
    if (handout) void act("handout.delete", { handout: page.id }, `Delete ${page.title}`);
    else confirmFirst(`Delete ${page.title}?`, "A private note cannot be brought back.", "Delete", forget);
  };
  return (
    <article class="sheet" aria-label={page.title}>
      <header class="heading">
        <IconButton icon="back" label="All handouts" onClick={() => open()} />
        <h2>{page.title}</h2>
        {handout && isGm.value && <small>{whoHas(handout)}</small>}
      </header>
      {(isGm.value || !handout) && (
        <div class="buttons">
          {handout && <Sharing handout={handout} />}
          <button type="button" onClick={() => write(page.kind, page)}>
            Edit
          </button>
          <button type="button" class="quiet" onClick={remove}>
            Delete
          </button>
        </div>
      )}
      <div class="scrolls reading">
        {handout?.pictures.map((id, index) => (
          <Plate key={id} id={id} title={page.title} number={index + 1} />
        ))}
        <Markdown text={page.text} />
      </div>
    </article>
  );
}

function Plate({ id, title, number }: { id: string; title: string; number: number }) {
  const url = uploadUrl(id);
  const picture = (name: string) => <img class={name} src={url} alt={`${title}, ${number}`} />;
  return url ? (
    <button type="button" class="plate" title="Enlarge" onClick={() => showModal(title, picture("enlarged"))}>
      {picture("")}
    </button>
  ) : null;
}

function Sharing({ handout }: { handout: Handout }) {
  const { id, title, everyone, seats = [] } = handout;
  const choose = () => {
    const fields = [choice("seats", "Who has it", { multiple: true, source: "players", value: seats })];
    openForm(button(`Share ${title}`, "handout.share", { submit: "Share", args: { handout: id }, fields }));
  };
  return (
    <>
      {!everyone && (
        <button type="button" class="primary" onClick={() => act("handout.share", { handout: id }, `Share ${title}`)}>
          Share with everyone
        </button>
      )}
      <button type="button" onClick={choose}>
        Share with some
      </button>
      {(everyone || seats.length > 0) && (
        <button type="button" onClick={() => act("handout.share", { handout: id, seats: [] }, `Withdraw ${title}`)}>
          Withdraw
        </button>
      )}
    </>
  );
}
