/** The scene as one player would get it, asked for again whenever the table changes. */
import { effect, signal } from "@preact/signals";
import { ask, status } from "../../session/connection";
import { isGm, revision } from "../../session/entities";
import { notify } from "../../session/notices";
import { newId } from "../../session/outbox";
import { scene, viewedAs } from "../../session/view";
import type { PlayersView } from "../../wire";

const SETTLE_MS = 80;

export const viewedSeat = signal<string>();

export function viewAs(seat?: string): void {
  viewedSeat.value = seat;
  if (!seat) viewedAs.value = undefined;
}

effect(() => {
  const seat = viewedSeat.value;
  if (!seat || !isGm.value || !scene.value || status.value !== "live" || !revision.value) return undefined;
  const args = { scene: scene.value.id, seat };
  const timer = setTimeout(async () => {
    const answer = await ask<PlayersView>("command", { id: newId(), type: "scene.view_as", args });
    if (viewedSeat.value !== seat || scene.value?.id !== args.scene) return;
    if (answer.ok) {
      viewedAs.value = answer.result;
    } else if (answer.error.code !== "unreachable") {
      notify(answer.error.message, "bad");
      viewAs();
    }
  }, SETTLE_MS);
  return () => clearTimeout(timer);
});
