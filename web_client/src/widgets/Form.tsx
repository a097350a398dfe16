/** A button's form. It floats beside the map and blocks nothing, since a target or a place may be picked there. */
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer, Args } from "../session/api";
import { ask, status } from "../session/connection";
import { revision } from "../session/entities";
import { send } from "../session/outbox";
import { classes } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import type { Preview } from "../wire";
import { Subject, Unticked } from "./context";
import { Fields } from "./Field";
import { closeForm, followUp, forms, type OpenForm, titleOf, topForm } from "./forms";
import { spotWanted } from "./SpotInput";
import { nested } from "./values";
import { Widgets } from "./Widgets";

const PREVIEW_DELAY_MS = 120;

/** The focus falls to the page when a redrawn preview loses the button that had it. */
function strayEscape(event: KeyboardEvent): void {
  if (event.key === "Escape" && event.target === document.body && topForm.value) closeForm(topForm.value);
}

export function Forms() {
  useEffect(() => {
    addEventListener("keydown", strayEscape);
    return () => removeEventListener("keydown", strayEscape);
  }, []);
  return (
    <>
      {forms.value.map((form) => (
        <Form key={form.key} form={form} onTop={form === topForm.value} />
      ))}
    </>
  );
}

function Form({ form, onTop }: { form: OpenForm; onTop: boolean }) {
  const { button, values } = form;
  const id = useId();
  const element = useRef<HTMLDialogElement>(null);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<{ of: string; message: string }>();
  const args = nested(button.args, values.flat(button.fields));
  const written = JSON.stringify(args);

  useLayoutEffect(() => {
    const dialog = element.current;
    (dialog?.querySelector<HTMLElement>("input, select, textarea, .primary") ?? dialog)?.focus();
  }, []);

  const submit = async (event: Event) => {
    event.preventDefault();
    if (busy || button.look_only) return;
    setBusy(true);
    const latest = nested(button.args, values.flat(button.fields));
    const answer = await send(button.command, form.prepare?.(latest) ?? latest, titleOf(button));
    setBusy(false);
    if (!answer.ok) return setRefusal({ of: JSON.stringify(latest), message: answer.error.message });
    closeForm(form);
    (form.done ?? followUp)(answer.result);
  };

  return (
    <dialog
      ref={element}
      open={onTop}
      tabIndex={-1}
      class={classes("form card", spotWanted.value && "picking")}
      aria-labelledby={id}
      onKeyDown={(event) => event.key === "Escape" && closeForm(form)}
    >
      <form onSubmit={submit}>
        <header class="heading">
          <h2 id={id}>{titleOf(button)}</h2>
          <IconButton icon="close" label="Close" onClick={() => closeForm(form)} />
        </header>
        <div class="body">
          <Fields fields={button.fields} values={values} />
          {button.preview && (
            <Subject.Provider value={values.subject}>
              <Unticked.Provider value={values.unticked}>
                <LivePreview command={button.command} written={written} />
              </Unticked.Provider>
            </Subject.Provider>
          )}
        </div>
        {!button.look_only && (
          <footer>
            <Problem text={refusal?.of === written ? refusal.message : undefined} />
            <button type="submit" class={button.style === "danger" ? "primary danger" : "primary"} aria-busy={busy}>
              {button.submit ?? button.label}
            </button>
          </footer>
        )}
      </form>
    </dialog>
  );
}

/** Asked for again when the form or the table changes, though never twice at once. */
function LivePreview({ command, written }: { command: string; written: string }) {
  const wanted = `${status.value} ${revision.value} ${written}`;
  const latest = useRef({ wanted, written });
  latest.current = { wanted, written };
  const [shown, setShown] = useState<{ wanted: string; answer: Answer<Preview> }>();
  const stale = shown?.wanted !== wanted;
  useEffect(() => {
    if (!stale) return undefined;
    const load = async () => {
      const { wanted, written } = latest.current;
      setShown({ wanted, answer: await ask<Preview>("preview", { type: command, args: JSON.parse(written) as Args }) });
    };
    const timer = setTimeout(load, shown ? PREVIEW_DELAY_MS : 0);
    return () => clearTimeout(timer);
  }, [command, stale, shown]);
  const answer = shown?.answer;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long one scrolls, and keys must reach that
    <div class="preview" aria-live="polite" aria-busy={stale} tabIndex={0}>
      {answer?.ok && <Widgets widgets={answer.result.widgets} />}
      {answer && !answer.ok && <p class="note warning">{answer.error.message}</p>}
    </div>
  );
}
