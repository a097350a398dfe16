import { useState } from "preact/hooks";
import { isGm, seatId } from "../session/entities";
import { latest } from "../session/messages";
import { act } from "../session/outbox";
import { undo } from "../table/undo";
import { classes, timeOf } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { BreakdownView, totalOf } from "../widgets/Breakdown";
import { Widgets } from "../widgets/Widgets";
import type { Card, Line, Message, Roll } from "../wire";
import { Dice, Total } from "./Dice";
import { saveRoll } from "./SavedRolls";
import { openTrace } from "./tracing";

function audienceOf({ mode, to }: Message): string | undefined {
  if (mode === "whisper") return `whispers to ${to}`;
  return mode === "gmroll" ? "rolls for the GM" : mode === "blindroll" ? "rolls blind" : undefined;
}

export function MessageView({ message }: { message: Message }) {
  const { card, roll, parts, text, speaker, author, action, undone } = message;
  const audience = audienceOf(message);
  const [fresh] = useState(() => message === latest.peek());
  const mayDelete = !action && (isGm.value || (message.seat === seatId.value && !roll && !parts));
  return (
    <article class={classes("message", card && "result", audience && "private", undone && "undone", fresh && "fresh")}>
      <header>
        <strong>{card?.title ?? speaker ?? author}</strong>
        {speaker && !card && <small>{author}</small>}
        {audience && <small>{audience}</small>}
        {undone && <span class="tag muted">Undone</span>}
        <time>{timeOf(message.at)}</time>
        {action && isGm.value && (
          <IconButton icon="trace" label={`Trace: ${card?.title ?? text}`} onClick={() => openTrace(action)} />
        )}
        {action && isGm.value && !undone && (
          <IconButton icon="undo" label={`Undo: ${card?.title ?? text}`} onClick={() => undo({ action })} />
        )}
        {roll && message.seat === seatId.value && (
          <IconButton
            icon="star"
            label="Save this roll"
            onClick={() => saveRoll((audience ? `/${message.mode} ` : "") + roll.expr, roll.comment, speaker)}
          />
        )}
        {mayDelete && (
          <IconButton
            icon="bin"
            label="Delete this line"
            onClick={() => act("chat.delete", { message: message.id }, "Delete a line")}
          />
        )}
      </header>
      {card ? (
        <CardBody card={card} action={undone ? undefined : action} undone={undone} />
      ) : roll ? (
        <div class="rolled">
          <div>
            {roll.comment && <p>{roll.comment}</p>}
            <Dice roll={roll} />
          </div>
          <Total roll={roll} />
        </div>
      ) : (
        <p class="said">
          {parts?.map((part, index) => (typeof part === "string" ? part : <InlineRoll key={index} roll={part} />)) ??
            text}
        </p>
      )}
    </article>
  );
}

function InlineRoll({ roll }: { roll: Roll }) {
  const [open, setOpen] = useState(false);
  return (
    <button type="button" class="inline-roll" title={roll.expr} aria-expanded={open} onClick={() => setOpen(!open)}>
      {open && <Dice roll={roll} />}
      <Total roll={roll} />
    </button>
  );
}

function CardBody({ card, action, undone }: { card: Card; action: string | undefined; undone: boolean }) {
  return (
    <>
      {card.lines.map((line, index) => (
        <LineView key={index} line={line} />
      ))}
      <Widgets widgets={[...card.widgets, ...card.buttons].filter(({ type }) => !(undone && type === "button"))} />
      {action &&
        card.retries.map(({ step, label }) => (
          <button key={step} type="button" class="link retry" onClick={() => undo({ action, step })}>
            Back to “{label}”
          </button>
        ))}
    </>
  );
}

/** A sum that holds its dice, as damage does, is the result. Any other beside a roll is what it was rolled against. */
const isTarget = ({ roll, breakdown, verdict }: Line) =>
  !!roll && !!breakdown && !!verdict && !breakdown.modifiers.some(({ label }) => label === roll.expr);

function LineView({ line }: { line: Line }) {
  const { text, roll, breakdown, verdict, tone, undone } = line;
  const summary = (
    <>
      <span class="text">
        {text}
        {undone && <span class="unseen"> (undone)</span>}
      </span>{" "}
      {roll && (isTarget(line) || !breakdown) && <Total roll={roll} />}{" "}
      {breakdown &&
        (isTarget(line) ? <small>vs {totalOf(breakdown)}</small> : <b class="total">{totalOf(breakdown)}</b>)}{" "}
      {verdict && <span class={`tag ${tone}`}>{verdict}</span>}
    </>
  );
  const style = classes("line", !verdict && tone, undone && "undone");
  return roll || breakdown ? (
    <details class={style}>
      <summary>{summary}</summary>
      {roll && (
        <div class="rolled">
          <Dice roll={roll} />
          {!isTarget(line) && breakdown && <Total roll={roll} />}
        </div>
      )}
      {breakdown && <BreakdownView breakdown={breakdown} />}
    </details>
  ) : (
    <p class={style}>{summary}</p>
  );
}

/** For reading aloud, from the given line of a card on. */
export function inWords(message: Message, from: number): string {
  const { card, roll, speaker, author, text, undone } = message;
  const who = [speaker ?? author, audienceOf(message)].filter(Boolean).join(" ");
  if (!card) return `${who}: ${[roll?.comment, text].filter(Boolean).join(", ")}`;
  const lines = card.lines.slice(from).map((line) => {
    const sum = line.breakdown && (isTarget(line) ? "against " : "total ") + totalOf(line.breakdown);
    return [line.text, line.roll && `rolled ${line.roll.shown}`, sum, line.verdict].filter(Boolean).join(", ");
  });
  return undone ? `Undone: ${card.title}` : [card.title, ...lines].join(". ");
}
