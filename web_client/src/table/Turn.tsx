/** Tells a player, wherever they are looking, that it is their turn. */

import { centreOn } from "../map/camera";
import { all, isGm, isMine } from "../session/entities";
import { selectCharacter, tokenOf } from "../session/view";
import type { Character } from "../wire";

export const isActing = ({ status }: Character) => status.some((part) => part.type === "tag" && part.tone === "turn");

export const myActors = () => (isGm.value ? [] : all("character").filter((each) => isMine(each) && isActing(each)));

function goTo(character: string): void {
  selectCharacter(character);
  const token = tokenOf(character);
  if (token) requestAnimationFrame(() => centreOn(token));
}

export function Turn() {
  return (
    <div role="status">
      {myActors().map(({ id, name }) => (
        <button key={id} type="button" class="your-turn" onClick={() => goTo(id)}>
          <b>Your turn</b> {name}
        </button>
      ))}
    </div>
  );
}
