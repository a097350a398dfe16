import { useComputed } from "@preact/signals";
import { find, mayUse } from "../../session/entities";
import { selectedToken, tokens } from "../../session/view";
import { classes } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { colourOf, initials } from "../../ui/Portrait";
import { valuesWhere } from "../../widgets/forms";
import { hasTag } from "../../widgets/options";
import { Bar } from "../../widgets/SheetInput";
import type { Character, Token } from "../../wire";
import { bringIntoView } from "../camera";
import { cellName, placedAt } from "../geometry";
import { choose } from "../gestures";
import { held, positionOf } from "../moves";

const MOST_METERS = 2;

export function Tokens() {
  const targets = valuesWhere((field) => field.type === "choice" && field.source === "targets");
  const taken = new Set(tokens.value.map((token) => cellName(token)));
  const isCrowded = ({ x, y }: Token) => [-1, 1].some((dx) => taken.has(cellName({ x: x + dx, y })));
  return (
    <>
      {tokens.value.map((token) => (
        <TokenView
          key={token.id}
          token={token}
          character={find("character", token.character)}
          state={classes(
            token === selectedToken.value && "selected",
            targets.includes(token.character) && "target",
            isCrowded(token) && "crowded",
          )}
        />
      ))}
    </>
  );
}

function TokenView({ token, character, state }: { token: Token; character?: Character; state: string }) {
  // Narrowed to this token, so that one being dragged redraws no other.
  const place = useComputed(() => placedAt(positionOf(find("token", token.id) ?? token)).translate);
  const isHeld = useComputed(() => held.value?.token === token.id);
  const status = character?.status ?? [];
  const meters = status.filter((part) => part.type === "meter");
  const tags = status.filter((part) => part.type === "tag");
  const marks = tags.filter((tag) => tag.tone !== "turn");
  const said = [
    token.name,
    token.hidden && "hidden",
    cellName(token),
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
        mayUse(token) && "movable",
        hasTag(character, "turn") && "acting",
        hasTag(character, "out") && "out",
      )}
      style={{ translate: place.value, "--colour": colourOf(character ?? token) }}
      data-token={token.id}
      aria-label={said.filter(Boolean).join(", ")}
      aria-pressed={state.includes("selected")}
      // Pointers are the map's to handle. A click with no count comes from a key or a screen reader.
      onClick={(event) => event.detail === 0 && choose(token)}
      onFocus={(event) => event.currentTarget.matches(":focus-visible") && bringIntoView(token)}
    >
      <span class="disc">{initials(token.name)}</span>
      {token.hidden && (
        <span class="badge secret">
          <Icon name="hidden" />
        </span>
      )}
      {marks.length > 0 && <span class={`badge ${marks.at(-1)?.tone}`}>{marks.length > 1 ? marks.length : "!"}</span>}
      <span class="bars">
        {meters.slice(0, MOST_METERS).map((meter) => (
          <Bar key={meter.label} meter={meter} />
        ))}
      </span>
      <span class="map-label">
        {token.name}
        {marks.length > 0 && <small>{marks.map((tag) => tag.text).join(", ")}</small>}
      </span>
    </button>
  );
}
