import { isGm, mayUse } from "../session/entities";
import { act } from "../session/outbox";
import { openSheet, selectedCharacter, selectedToken, selection } from "../session/view";
import { IconButton } from "../ui/Icon";
import { Menu, MenuItem } from "../ui/Menu";
import { Portrait } from "../ui/Portrait";
import { Subject } from "../widgets/context";
import { Inline } from "../widgets/Widgets";
import type { Token } from "../wire";
import { editToken } from "./sceneForms";

/** Who is selected, how they are, and what they can do. */
export function Selection() {
  const [token, character] = [selectedToken.value, selectedCharacter.value];
  const who = character ?? token;
  const clear = () => {
    selection.value = {};
  };
  return who ? (
    <section class="selection card" aria-label={`Selected: ${who.name}`}>
      <header class="heading">
        <Portrait of={who} />
        <h2>{who.name}</h2>
        {character && mayUse(character) && (
          <button type="button" class="quiet" onClick={() => openSheet(character.id)}>
            Sheet
          </button>
        )}
        {token && isGm.value && <TokenMenu token={token} />}
        <IconButton icon="close" label="Deselect" onClick={clear} />
      </header>
      <div class="status">
        {who.hidden && <span class="tag muted">Hidden</span>}
        <Inline widgets={character?.status ?? []} />
      </div>
      <div class="buttons">
        <Subject.Provider value={character?.id}>
          <Inline key={who.id} widgets={character?.actions ?? []} />
        </Subject.Provider>
        {token?.hidden && isGm.value && (
          <button type="button" onClick={() => setHidden(token, false)}>
            Reveal
          </button>
        )}
      </div>
    </section>
  ) : null;
}

const setHidden = ({ id, name }: Token, hidden: boolean) =>
  act("token.update", { token: id, hidden }, `${hidden ? "Hide" : "Reveal"} ${name}`);

function TokenMenu({ token }: { token: Token }) {
  const remove = () => act("token.delete", { token: token.id }, `Remove ${token.name}`);
  return (
    <Menu label="Token" upward>
      {() => (
        <>
          {!token.hidden && <MenuItem onClick={() => setHidden(token, true)}>Hide from players</MenuItem>}
          <MenuItem onClick={() => editToken(token)}>Name and player</MenuItem>
          <MenuItem onClick={remove}>Take off the map</MenuItem>
        </>
      )}
    </Menu>
  );
}
