/** What the GM does to one token or several. Each is one step to undo. */
import type { Args } from "../../session/api";
import { all, find } from "../../session/entities";
import { uploadUrl } from "../../session/files";
import { notify } from "../../session/notices";
import { act } from "../../session/outbox";
import { PICTURES, upload } from "../../session/uploading";
import { selectTokens } from "../../session/view";
import { chooseFiles } from "../../ui/choosing";
import { counted } from "../../ui/format";
import { MenuItem } from "../../ui/Menu";
import { closeModal, showModal } from "../../ui/Modal";
import type { Scene, Token } from "../../wire";
import type { Point } from "../geometry";
import { snapped, stepped } from "../grid";
import { editToken } from "../sceneForms";
import { cursor } from "../tool";

let clipboard: string[] = [];

const named = (tokens: Token[]) => (tokens.length === 1 ? tokens[0]?.name : counted(tokens.length, "token"));
const ids = (tokens: Token[]) => tokens.map(({ id }) => id);

export function changeTokens(tokens: Token[], change: Args, verb: string): void {
  const changes = tokens.map(({ id }) => ({ token: id, ...change }));
  const [type, args] =
    changes.length === 1 && changes[0] ? ["token.update", changes[0]] : ["token.update_many", { changes }];
  void act(type, args, `${verb} ${named(tokens)}`);
}

export function removeTokens(tokens: Token[]): void {
  const [first] = tokens;
  if (tokens.length > 1) void act("token.delete_many", { tokens: ids(tokens) }, `Remove ${named(tokens)}`);
  else if (first) void act("token.delete", { token: first.id }, `Remove ${first.name}`);
}

/** The first lands on `at`, or else one column along. */
async function copy(tokens: Token[], scene: Scene | undefined, at?: Point): Promise<void> {
  const [first] = tokens;
  if (!first || !scene) return;
  const to = at
    ? snapped(at, scene, first.size)
    : stepped(first, { x: Math.ceil(first.size), y: 0 }, scene, first.size);
  const args = { tokens: ids(tokens), scene: scene.id, dx: to.x - first.x, dy: to.y - first.y };
  const answer = await act<{ ids: string[] }>("token.copy", args, `Copy ${named(tokens)}`);
  if (!answer.ok) return;
  selectTokens(answer.result.ids.flatMap((id) => find("token", id) ?? []));
  // Keys would otherwise go on meaning the original.
  document.querySelector<HTMLElement>(".map")?.focus();
}

/** Ctrl+C and Ctrl+V, also from one scene to another. Says whether the key was one of them. */
export function copyKeys(key: string, tokens: Token[], scene: Scene): boolean {
  if (key === "c" && tokens.length > 0) {
    clipboard = ids(tokens);
    notify(`Copied ${named(tokens)}. Ctrl+V pastes under the pointer.`);
    return true;
  }
  const copied = clipboard.flatMap((id) => find("token", id) ?? []);
  if (key === "v") void copy(copied, scene, cursor.value);
  return key === "v";
}

export async function giveArt(tokens: Token[], file: File): Promise<void> {
  const art = await upload("token", file);
  if (art) changeTokens(tokens, { art }, "Give a picture to");
}

function Gallery({ tokens }: { tokens: Token[] }) {
  const pick = (art: string | null) => {
    closeModal();
    changeTokens(tokens, { art }, "Change the picture of");
  };
  const fresh = ([file]: File[]) => {
    closeModal();
    if (file) void giveArt(tokens, file);
  };
  return (
    <>
      <div class="gallery">
        {all("upload")
          .filter(({ use }) => use === "token")
          .map(({ id, name }) => (
            <button key={id} type="button" title={name} aria-label={name} onClick={() => pick(id)}>
              <img src={uploadUrl(id)} alt="" />
            </button>
          ))}
      </div>
      <p class="hint">You can also drop a picture on a token.</p>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => chooseFiles(PICTURES, false, fresh)}>
          Upload a picture
        </button>
        {tokens.some(({ art }) => art) && (
          <button type="button" onClick={() => pick(null)}>
            No picture
          </button>
        )}
      </div>
    </>
  );
}

export function TokenItems({ tokens }: { tokens: Token[] }) {
  const [first] = tokens;
  const locked = tokens.every((token) => token.locked);
  const verb = locked ? "Unlock" : "Lock";
  return (
    <>
      {first && tokens.length === 1 && (
        <MenuItem onClick={() => editToken(first)}>Name, player, size and light</MenuItem>
      )}
      <MenuItem onClick={() => showModal(`A picture for ${named(tokens)}`, <Gallery tokens={tokens} />)}>
        Picture
      </MenuItem>
      {tokens.some(({ hidden }) => !hidden) && (
        <MenuItem onClick={() => changeTokens(tokens, { hidden: true }, "Hide")}>Hide from players</MenuItem>
      )}
      <MenuItem onClick={() => changeTokens(tokens, { locked: !locked }, verb)}>{verb}</MenuItem>
      <MenuItem onClick={() => copy(tokens, find("scene", first?.scene))}>Copy</MenuItem>
      <MenuItem onClick={() => removeTokens(tokens)}>Take off the map</MenuItem>
    </>
  );
}
