/** The GM's tools, which a player never downloads. */
import { computed, effect, signal } from "@preact/signals";
import { isGm } from "../session/entities";
import { viewedAs } from "../session/view";
import { fetched } from "../ui/lazy";
import { takeUp } from "./tool";

const loaded = signal<typeof import("./gm")>();
export const gmKit = computed(() => (isGm.value ? loaded.value : undefined));

effect(() => {
  if (isGm.value) {
    void fetched(import("./gm")).then((kit) => {
      loaded.value = kit;
    });
  } else {
    takeUp();
    viewedAs.value = undefined;
  }
});
