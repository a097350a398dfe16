/** A character dragged from the side panel becomes a token. */
import { find } from "../session/entities";
import { act } from "../session/outbox";
import { tokenOf } from "../session/view";
import { pointing } from "./gestures";
import { snapped } from "./grid";
import { move } from "./moves";

const CHARACTER = "application/x-dropleaf-character";

export const carryCharacter = (event: DragEvent, id: string) => event.dataTransfer?.setData(CHARACTER, id);

export const dropping = {
  onDragOver(event: DragEvent): void {
    if (event.dataTransfer?.types.includes(CHARACTER)) event.preventDefault();
  },

  onDrop(event: DragEvent): void {
    const [character, at] = [find("character", event.dataTransfer?.getData(CHARACTER)), pointing(event)];
    if (!character || !at) return;
    event.preventDefault();
    const token = tokenOf(character.id);
    const to = snapped(at, at.scene, token?.size);
    if (token) void move([{ token, to }]);
    else void act("token.create", { scene: at.scene.id, character: character.id, ...to }, `Place ${character.name}`);
  },
};
