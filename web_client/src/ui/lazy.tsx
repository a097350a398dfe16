/** Parts of the client that are fetched when they are first used. */
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { notify } from "../session/notices";

export async function fetched<T>(part: Promise<T>): Promise<T | undefined> {
  try {
    return await part;
  } catch {
    // A browser never asks twice for a module that failed.
    notify("A part of Dropleaf did not load. Reload the page.", "bad");
    return undefined;
  }
}

export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props>>();
  let asked = false;
  return (props) => {
    if (!asked)
      void fetched(load()).then((component) => {
        loaded.value = component;
      });
    asked = true;
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : null;
  };
}
