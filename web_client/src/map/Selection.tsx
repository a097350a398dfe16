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
        {character && mayUse(character) && (
          <button type="button" onClick={() => openSheet(character.id)}>
            Sheet
          </button>
        )}
        {token && isGm.value && <TokenTools token={token} />}
      </div>
    </section>
  ) : null;
}

function TokenTools({ token }: { token: Token }) {
  const { id, name, hidden } = token;
  const verb = hidden ? "Reveal" : "Hide";
  return (
    <>
      <button type="button" onClick={() => act("token.update", { token: id, hidden: !hidden }, `${verb} ${name}`)}>
        {verb}
      </button>
      <Menu label="Token" upward>
        {() => (
          <>
            <MenuItem onClick={() => editToken(token)}>Name and player</MenuItem>
            <MenuItem onClick={() => act("token.delete", { token: id }, `Remove ${name}`)}>Take off the map</MenuItem>
          </>
        )}
      </Menu>
    </>
  );
}
