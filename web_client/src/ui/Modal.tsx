import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "./Icon";

export function Modal(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input, .primary")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class="modal card" aria-labelledby={id} onCancel={props.onClose}>
      <header class="heading">
        <h2 id={id}>{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={props.onClose} />
      </header>
      {props.children}
    </dialog>
  );
}

const shown = signal<{ title: string; body: ComponentChildren }>();

export function showModal(title: string, body: ComponentChildren): void {
  shown.value = { title, body };
}

export function closeModal(): void {
  shown.value = undefined;
}

export function ModalHost() {
  return shown.value ? (
    <Modal key={shown.value.title} title={shown.value.title} onClose={closeModal}>
      {shown.value.body}
    </Modal>
  ) : null;
}

export function confirmFirst(title: string, text: ComponentChildren, verb: string, then: () => void): void {
  const agree = () => {
    closeModal();
    then();
  };
  const body = (
    <>
      <div>{text}</div>
      <div class="buttons">
        <button type="button" class="primary" onClick={agree}>
          {verb}
        </button>
        <button type="button" onClick={closeModal}>
          Cancel
        </button>
      </div>
    </>
  );
  showModal(title, body);
}

export function showLink(title: string, text: string, link: string): void {
  showModal(title, <LinkToCopy text={text} link={link} />);
}

function LinkToCopy({ text, link }: { text: string; link: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      // The clipboard API needs HTTPS, which a server on a home network seldom has.
      setCopied(document.execCommand("copy"));
    }
  };
  return (
    <>
      <p>{text}</p>
      <div class="joined">
        <input ref={input} aria-label="Link" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        <button type="button" class="primary" aria-live="polite" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
      </div>
      {["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) && (
        <p class="hint">
          This address works only on this computer. For other devices, start the server with --host 0.0.0.0 and open it
          by its network address.
        </p>
      )}
    </>
  );
}
