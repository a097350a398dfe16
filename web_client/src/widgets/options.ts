/** A choice's options, with those that the client lists for its `source`. */
import { distance, inUnits } from "../map/geometry";
import { all, find, mayUse } from "../session/entities";
import { scene, tokenOf } from "../session/view";
import type { Character, Choice, FormField, Option, Tag } from "../wire";

export const hasTag = (character: Character | undefined, tone: Tag["tone"]) =>
  character?.status.some((part) => part.type === "tag" && part.tone === tone) ?? false;

const named = ({ id, name }: { id: string; name: string }): Option => ({ value: id, label: name });
const partyFirst = () => all("character").sort((a, b) => Number(b.party) - Number(a.party));

/** The likeliest first: the nearest of the other side who is still up and in plain view. */
function targets(subject: string | undefined): Option[] {
  const [actor, from] = [find("character", subject), tokenOf(subject)];
  const ranked = all("character")
    .filter(({ id }) => id !== subject)
    .map((other) => {
      const to = tokenOf(other.id);
      const cells = from && to ? distance(from, to) : undefined;
      const rank =
        4 * Number(other.party === actor?.party) +
        2 * Number(hasTag(other, "out") || !other.ready) +
        Number(!!other.hidden);
      return { other, cells, rank };
    })
    .sort((a, b) => a.rank - b.rank || (a.cells ?? Number.MAX_VALUE) - (b.cells ?? Number.MAX_VALUE));
  return ranked.map(({ other, cells }) => ({
    ...named(other),
    hint: cells === undefined || !scene.value ? undefined : `${inUnits(cells, scene.value)} away`,
  }));
}

function listed(source: Choice["source"], subject: string | undefined): Option[] {
  switch (source) {
    case "characters":
      return partyFirst().map(named);
    case "owned":
      return partyFirst().filter(mayUse).map(named);
    case "targets":
      return targets(subject);
    case "players":
      return all("seat")
        .filter((seat) => !seat.gm)
        .map(named);
    default:
      return [];
  }
}

export const optionsOf = (choice: Choice, subject: string | undefined): Option[] => [
  ...choice.options,
  ...listed(choice.source, subject),
];

/** The field that tokens on the map are picked for: a form's target, or else its first list of characters. */
export function aimedField(fields: FormField[]): Choice | undefined {
  const choices = fields.filter((field) => field.type === "choice");
  return (
    choices.find(({ source }) => source === "targets") ??
    choices.find(({ source, multiple, advanced }) => source === "characters" && multiple && !advanced)
  );
}
