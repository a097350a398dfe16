import { openPalette } from "../palette/opening";
import { invite } from "../panel/People";
import { status } from "../session/connection";
import { all, isGm, table } from "../session/entities";
import { outbox, stalled } from "../session/outbox";
import { kept } from "../session/storage";
import { counted } from "../ui/format";
import { Icon, IconButton } from "../ui/Icon";
import { Sound } from "./Sound";
import { redo, undo } from "./undo";

export function Header() {
  return (
    <header class="top">
      <a class="home" href="#/" aria-label="All tables" title="All tables">
        <Icon name="leaf" />
      </a>
      <div class="names">
        <h1>{table.value?.name}</h1>
        <span class="clock">{all("clock")[0]?.label}</span>
      </div>
      <Sound />
      <IconButton icon="bolt" label="Do anything (Ctrl+K)" onClick={openPalette} />
      <IconButton icon="undo" label="Undo" onClick={() => undo()} />
      <IconButton icon="redo" label="Redo" onClick={redo} />
      {isGm.value && (
        <button type="button" onClick={() => invite()}>
          Invite
        </button>
      )}
    </header>
  );
}

export function Outage() {
  const waiting = outbox.value.map(({ label }) => label);
  const trouble = status.value === "lost" ? "The connection is lost. Reconnecting…" : stalled.value;
  return (
    <div class="outage" role="alert">
      {trouble && (
        <p>
          <b>{trouble}</b>{" "}
          {waiting.length > 0 && `${counted(waiting.length, "action")} waiting: ${waiting.slice(-3).join("; ")}`}
        </p>
      )}
    </div>
  );
}

const hintRead = kept("tab", "hint-read", false);

export function DemoHint() {
  const close = () => {
    hintRead.value = true;
  };
  return table.value?.demo && isGm.value && !hintRead.value ? (
    <section class="demo-hint" aria-label="Things to try">
      <p>
        <b>Try it:</b> select a token and press Attack. Open a line in the log to see its sums, then undo it. Invite
        gives a player's link: they will not see who hides in the trees.
      </p>
      <IconButton icon="close" label="Close the hint" onClick={close} />
    </section>
  ) : null;
}
