import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { classes } from "./format";

interface Props {
  label: string;
  /** For screen readers, if the label alone would not say what this is. */
  name?: string;
  upward?: boolean;
  children: () => ComponentChildren;
}

/** A button that unfolds more buttons, until one is pressed or attention moves on. */
export function Menu({ label, name, upward, children }: Props) {
  const [open, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!open) return undefined;
    const listening = new AbortController();
    const on = (type: string, closes: (target: Element, event: Event) => unknown) =>
      addEventListener(type, (event) => closes(event.target as Element, event) && setOpen(false), listening);
    for (const type of ["pointerdown", "focusin"]) on(type, (target) => !menu.current?.contains(target));
    on("click", (target) => target.closest(".menu-item"));
    on("keydown", (_, event) => {
      if ((event as KeyboardEvent).key !== "Escape") return false;
      opener.current?.focus();
      return true;
    });
    return () => listening.abort();
  }, [open]);
  return (
    <div ref={menu} class={classes("menu", upward && "upward")}>
      <button ref={opener} type="button" aria-label={name} aria-expanded={open} onClick={() => setOpen(!open)}>
        <span>{label}</span>
      </button>
      {open && <div class="menu-items card">{children()}</div>}
    </div>
  );
}

export function MenuItem(props: { current?: boolean; onClick: () => void; children: ComponentChildren }) {
  const click = (event: MouseEvent) => {
    // The item is about to vanish, and would take the focus with it.
    (event.currentTarget as Element).closest(".menu")?.querySelector("button")?.focus();
    props.onClick();
  };
  return (
    <button type="button" class="menu-item" aria-current={props.current || undefined} onClick={click}>
      {props.children}
    </button>
  );
}
