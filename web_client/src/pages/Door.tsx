import type { ComponentChildren } from "preact";
import { Icon } from "../ui/Icon";

/** The frame of every page outside a table. */
export function Door({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="door">
      <header>
        <Icon name="leaf" />
        <h1>{title}</h1>
      </header>
      {children}
    </main>
  );
}

export const entered = (event: SubmitEvent, name: string) =>
  String(new FormData(event.currentTarget as HTMLFormElement).get(name)).trim();
