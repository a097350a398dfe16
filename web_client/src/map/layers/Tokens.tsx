import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { find } from "../../session/entities";
import { selectedTokens, tokens } from "../../session/view";
import { classes } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { colourOf, Face } from "../../ui/Portrait";
import { aimedAt } from "../../widgets/forms";
import { hasTag } from "../../widgets/options";
import { Bar } from "../../widgets/SheetInput";
import type { Character, Scene, Token } from "../../wire";
import { bringIntoView } from "../camera";
import { compassPoint, placedAt } from "../geometry";
import { cellName } from "../grid";
import { canMove, held, positionOf } from "../moves";
import { choose } from "../tools/moving";
import { keepTargetsUncovered } from "../uncovering";

const MOST_METERS = 2;

export function Tokens({ scene }: { scene: Scene }) {
  const targets = aimedAt();
  useEffect(keepTargetsUncovered, [targets.join()]);
  const taken = new Set(tokens.value.map((token) => cellName(token, scene)));
  const isCrowded = ({ x, y }: Token) =>
    [x - 1, x + 1].some((x) => x > 0 && x < scene.columns && taken.has(cellName({ x, y }, scene)));
  return (
    <>
      {tokens.value.map((token) => (
        <TokenView
          key={token.id}
          token={token}
          scene={scene}
          character={find("character", token.character)}
          state={classes(
            selectedTokens.value.includes(token) && "selected",
            targets.includes(token.character) && "target",
            token.size > 1 ? "large" : isCrowded(token) && "crowded",
          )}
        />
      ))}
    </>
  );
}

function TokenView(props: { token: Token; scene: Scene; character?: Character; state: string }) {
  const { token, scene, character, state } = props;
  // Narrowed to this token, so that one being dragged redraws no other.
  const place = useComputed(() => placedAt(positionOf(find("token", token.id) ?? token)).translate);
  const isHeld = useComputed(() => token.id in held.value);
  const status = character?.status ?? [];
  const meters = status.filter((part) => part.type === "meter");
  const tags = status.filter((part) => part.type === "tag");
  const marks = tags.filter((tag) => tag.tone !== "turn");
  const said = [
    token.name,
    token.hidden && "hidden",
    cellName(token, scene),
    token.facing !== undefined && `facing ${compassPoint(token.facing)}`,
    token.locked && "locked",
    ...meters.map(({ label, value, max }) => `${label} ${value} of ${max}`),
    ...tags.map((tag) => tag.text),
  ];
  return (
    <button
      type="button"
      class={classes(
        "token",
        state,
        isHeld.value && "held",
        token.hidden && "hidden",
        canMove(token) && "movable",
        token.art && "pictured",
        hasTag(character, "turn") && "acting",
        hasTag(character, "out") && "out",
      )}
      style={{ translate: place.value, "--colour": colourOf(character ?? token), "--size": String(token.size) }}
      data-token={token.id}
      aria-label={said.filter(Boolean).join(", ")}
      aria-pressed={state.includes("selected")}
      // Pointers are the map's to handle. A click with no count comes from a key or a screen reader.
      onClick={(event) => event.detail === 0 && choose(token, event.shiftKey)}
      onFocus={(event) => event.currentTarget.matches(":focus-visible") && bringIntoView(token)}
    >
      <span class="disc">
        <Face name={token.name} art={token.art} />
        {token.facing !== undefined && <span class="facing" style={{ rotate: `${token.facing}deg` }} />}
      </span>
      {token.locked && (
        <span class="badge locked">
          <Icon name="lock" />
        </span>
      )}
      {token.hidden && (
        <span class="badge secret">
          <Icon name="hidden" />
        </span>
      )}
      {marks.length > 0 && (
        <span class={`badge glyphs ${marks.at(-1)?.tone}`} data-text={marks.length > 1 ? marks.length : "!"} />
      )}
      <span class="bars">
        {meters.slice(0, MOST_METERS).map((meter) => (
          <Bar key={meter.label} meter={meter} />
        ))}
      </span>
      <span class="map-label">
        {token.name}
        {marks.length > 0 && <small class="glyphs" data-text={marks.map((tag) => tag.text).join(", ")} />}
      </span>
    </button>
  );
}
