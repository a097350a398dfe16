import { uploadUrl } from "../session/files";

interface Someone {
  name: string;
  owner?: string;
  party?: boolean;
}

const PARTY = ["#2c6694", "#1f7570", "#5c56a3", "#3b7542", "#80508f", "#30588f"];
const FOES = ["#a13d2d", "#8e3547", "#9c521f"];
const THINGS = ["#615c52"];

/** Cool for the party, warm for the rest, and always the same for one name. */
export function colourOf({ name, owner, party }: Someone): string {
  const palette = party || owner ? PARTY : party === false ? FOES : THINGS;
  const hash = [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 0);
  return palette[hash % palette.length] ?? "";
}

/** "Old Tom" is OT, "Bandit 12" is B12 and "Wolf" is Wo. */
export function initials(name: string): string {
  const words = name.match(/[\p{L}\p{N}\p{Extended_Pictographic}][\p{L}\p{N}\p{M}'’]*/gu) ?? [name];
  const [first = "", second = ""] = words[0] ?? "";
  const last = words.length > 1 ? (words.at(-1) ?? "") : "";
  if (!last) return first + second;
  return (first + (/^\d{1,2}$/.test(last) ? last : [...last][0])).toUpperCase();
}

export function Face({ name, art }: { name: string; art?: string }) {
  const url = art && uploadUrl(art);
  return url ? <img src={url} alt="" draggable={false} /> : <span class="glyphs" data-text={initials(name)} />;
}

export function Portrait({ of, art }: { of: Someone; art?: string }) {
  return (
    <span class="disc portrait" aria-hidden="true" style={{ "--colour": colourOf(of) }}>
      <Face name={of.name} art={art} />
    </span>
  );
}
