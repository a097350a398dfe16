import { mayUse } from "../session/entities";
import { openSheet, scene, selectedCharacter, selectedToken, selectedTokens, selectTokens } from "../session/view";
import { counted } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { Menu, MenuItem } from "../ui/Menu";
import { Portrait } from "../ui/Portrait";
import { button, choice } from "../widgets/build";
import { Subject } from "../widgets/context";
import { openForm } from "../widgets/forms";
import { Inline } from "../widgets/Widgets";
import type { Scene, Token } from "../wire";
import { compassPoint } from "./geometry";
import { gmKit } from "./gmKit";
import { facings } from "./moves";

/** Who is selected, how they are, and what they can do. */
export function Selection() {
  const [token, character, chosen] = [selectedToken.value, selectedCharacter.value, selectedTokens.value];
  const [who, gm] = [character ?? token, gmKit.value];
  if (!who && chosen.length === 0) return null;
  const name = who?.name ?? counted(chosen.length, "token");
  return (
    <section class="selection card" aria-label={`Selected: ${name}`}>
      <header class="heading">
        {who && <Portrait of={who} art={token?.art} />}
        <h2>{name}</h2>
        {character && mayUse(character) && (
          <button type="button" class="quiet" onClick={() => openSheet(character.id)}>
            Sheet
          </button>
        )}
        {scene.value && (gm ? chosen.length > 0 : token && mayUse(token)) && (
          <TokenMenu tokens={chosen} here={scene.value} />
        )}
        <IconButton icon="close" label="Deselect" onClick={() => selectTokens([])} />
      </header>
      {!who && <p class="hint">{chosen.map((each) => each.name).join(", ")}</p>}
      <div class="status">
        {who?.hidden && <span class="tag muted">Hidden</span>}
        {token?.locked && <span class="tag muted">Locked</span>}
        <Inline widgets={character?.status ?? []} />
      </div>
      <div class="buttons">
        <Subject.Provider value={character?.id}>
          <Inline key={who?.id} widgets={character?.actions ?? []} />
        </Subject.Provider>
        {gm && chosen.some(({ hidden }) => hidden) && (
          <button type="button" onClick={() => gm.changeTokens(chosen, { hidden: false }, "Reveal")}>
            Reveal
          </button>
        )}
      </div>
    </section>
  );
}

function TokenMenu({ tokens, here }: { tokens: Token[]; here: Scene }) {
  const [gm, only] = [gmKit.value, tokens.length === 1 ? tokens[0] : undefined];
  return (
    <Menu label={only ? "Token" : "These tokens"} upward>
      {() => (
        <>
          {only && (
            <MenuItem onClick={() => chooseFacing(only, here)}>
              Facing <small>Q and E</small>
            </MenuItem>
          )}
          {gm && <gm.TokenItems tokens={tokens} />}
        </>
      )}
    </Menu>
  );
}

function chooseFacing(token: Token, here: Scene): void {
  const ways = facings(here).map((degrees) => ({ value: String(degrees), label: `To the ${compassPoint(degrees)}` }));
  const options = [{ value: "", label: "No way in particular" }, ...ways];
  const fields = [choice("facing", "Facing", { options, value: String(token.facing ?? "") })];
  openForm(button(`Turn ${token.name}`, "token.turn", { submit: "Turn", fields }), undefined, {
    prepare: ({ facing }) => ({ token: token.id, facing: facing === "" ? null : Number(facing) }),
  });
}
