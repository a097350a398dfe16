import { useContext, useEffect, useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import type { Button } from "../wire";
import { Subject } from "./context";
import { activate, refreshForm, titleOf } from "./forms";

export function ButtonView({ button, asDie }: { button: Button; asDie?: boolean }) {
  const subject = useContext(Subject);
  const [busy, setBusy] = useState(false);
  useEffect(() => refreshForm(button), [button]);
  const click = async (event: MouseEvent) => {
    if (busy) return;
    const waiting = activate(button, subject, event.currentTarget as Element);
    setBusy(!!waiting);
    await waiting;
    setBusy(false);
  };
  // A name that left out the words on the button would fail those who steer by voice.
  const title = titleOf(button);
  const isName = asDie || title.includes(button.label);
  return (
    <button
      type="button"
      class={asDie ? "icon-button die-button" : button.style}
      aria-label={isName ? title : undefined}
      title={asDie || !isName ? title : undefined}
      aria-busy={busy}
      onClick={click}
    >
      {asDie ? <Icon name="die" /> : button.label}
    </button>
  );
}
