/** Questions that the rules have for this seat. */
import { useMemo, useState } from "preact/hooks";
import type { Args } from "../session/api";
import { all, find, isGm, panels, seatId, seatName } from "../session/entities";
import { act, send } from "../session/outbox";
import { classes } from "../ui/format";
import { Problem } from "../ui/Notices";
import { BreakdownView, totalOf } from "../widgets/Breakdown";
import { LONG_LIST } from "../widgets/ChoiceInput";
import type { Unticking } from "../widgets/context";
import { Fields } from "../widgets/Field";
import { optionsOf } from "../widgets/options";
import { Values } from "../widgets/values";
import type { Option, Prompt } from "../wire";

const asksMe = ({ seat }: { seat?: string }) => (seat ? seat === seatId.value : isGm.value);
export const myPrompts = () => all("prompt").filter(asksMe);

export function Prompts() {
  const others = all("prompt").filter((prompt) => !asksMe(prompt));
  // The GM is sent every prompt. A player only hears who is being waited for.
  const waited = isGm.value ? [] : (panels.value?.waiting ?? []).filter((waiting) => !asksMe(waiting));
  const names = waited.map(({ seat, character }) => {
    const playing = find("character", character)?.name;
    return seatName(seat) + (playing ? ` (${playing})` : "");
  });
  return (
    <div class="prompts">
      {myPrompts().map((prompt) => (
        <section key={prompt.id} class="prompt card" aria-label={prompt.title}>
          <h2 role="alert">{prompt.title}</h2>
          <Answer prompt={prompt} />
        </section>
      ))}
      {others.map((prompt) => (
        <details key={prompt.id} class="waiting card">
          <summary>
            Waiting for {seatName(prompt.seat)} <small>{prompt.title}</small>
          </summary>
          <Answer prompt={prompt} />
        </details>
      ))}
      <div role="status">
        {names.length > 0 && <p class="waiting card">Waiting for {[...new Set(names)].join(", ")}</p>}
      </div>
    </div>
  );
}

function Answer({ prompt }: { prompt: Prompt }) {
  const { id, title, text, fields, character } = prompt;
  const values = useMemo(() => new Values(fields, character), [id]);
  const [remember, setRemember] = useState(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  const [first] = fields;
  const choice = first?.type === "choice" && !first.multiple ? first : undefined;
  const options = choice ? optionsOf(choice, character) : [];
  const quick = options.length > 0 && options.length <= LONG_LIST ? choice : undefined;
  const rest = quick ? fields.slice(1) : fields;

  const answer = async (chosen: Args) => {
    if (busy) return;
    setBusy(true);
    const reply = await send(
      "prompt.answer",
      { prompt: id, values: { ...values.flat(fields), ...chosen }, remember },
      title,
    );
    setBusy(false);
    setProblem(reply.ok ? undefined : reply.error.message);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!quick) void answer({});
  };

  return (
    <form class="stack" aria-busy={busy} onSubmit={submit}>
      {text && <p class="said">{text}</p>}
      <Fields fields={rest.filter((field) => !field.advanced)} values={values} />
      {quick && (
        <fieldset class="answers" aria-label={quick.label}>
          {quick.hint && <small>{quick.hint}</small>}
          {options.map((option) => (
            <Offer
              key={option.value}
              option={option}
              suggested={option.value === values.get(quick)}
              unticking={quick.untick ? values.unticked(quick.untick) : undefined}
              onTake={() => answer({ [quick.name]: option.value })}
            />
          ))}
        </fieldset>
      )}
      <Fields fields={rest.filter((field) => field.advanced)} values={values} />
      <Problem text={problem} />
      <div class="buttons">
        {!quick && (
          <button type="submit" class="primary">
            {prompt.submit}
          </button>
        )}
        {prompt.can_remember && (
          <label class="check">
            <input type="checkbox" checked={remember} onChange={() => setRemember(!remember)} />
            Always answer this way
          </label>
        )}
        {isGm.value && (
          <button type="button" class="quiet" onClick={() => act("prompt.dismiss", { prompt: id }, `Dismiss ${title}`)}>
            Dismiss
          </button>
        )}
      </div>
    </form>
  );
}

function Offer(props: { option: Option; suggested: boolean; unticking?: Unticking; onTake: () => void }) {
  const { label, hint, closed, breakdown } = props.option;
  const [open, setOpen] = useState(false);
  return (
    <div class="offer">
      <button type="button" class={classes(props.suggested && "primary")} disabled={!!closed} onClick={props.onTake}>
        <span>
          {label} <small>{closed ?? hint}</small>
        </span>
        {breakdown && <b>{totalOf(breakdown, props.unticking?.without)}</b>}
      </button>
      {breakdown && (
        <button
          type="button"
          class="quiet"
          aria-label={`Why: ${label}`}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          Why
        </button>
      )}
      {open && breakdown && <BreakdownView breakdown={breakdown} unticking={props.unticking} />}
    </div>
  );
}
