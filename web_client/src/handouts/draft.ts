/** The page that is open, and the one being written, which outlives a reload. */
import type { Answer, Args } from "../session/api";
import { fits, tableRequest } from "../session/connection";
import { send } from "../session/outbox";
import { kept } from "../session/storage";
import type { Handout, PrivateNote } from "../wire";

export type Page = Handout | PrivateNote;

export interface Draft {
  kind: Page["kind"];
  id?: string;
  title: string;
  text: string;
  /** The text when the writing began. */
  was: string;
  pictures: string[];
}

export const openPage = kept<string | undefined>("tab", `page:${location.hash}`, undefined);
export const draft = kept<Draft | undefined>("tab", `draft:${location.hash}`, undefined);

export function open(id?: string): void {
  [openPage.value, draft.value] = [id, undefined];
}

export function write(kind: Page["kind"], page?: Page): void {
  const { id, title = "", text = "" } = page ?? {};
  draft.value = { kind, id, title, text, was: text, pictures: page?.kind === "handout" ? page.pictures : [] };
}

export function amend(change: Partial<Draft>): void {
  if (draft.value) draft.value = { ...draft.value, ...change };
}

/** Opens the saved page, or gives the refusal. */
export async function save(page: Draft): Promise<Answer<unknown>> {
  const { kind, id, title, text, was, pictures } = page;
  const noun = kind === "handout" ? "handout" : "note";
  const isLong = kind === "handout" && !fits({ ...page, was: "" });
  const args: Args = { title, ...(!isLong && { text }), ...(id && { [noun]: id }) };
  if (kind === "handout") args.pictures = pictures;
  else if (id) args.was = was;
  let answer: Answer<unknown> = await send(`${noun}.${id ? "update" : "create"}`, args, `Save ${title}`);
  if (!answer.ok) return answer;
  const saved = id ?? String((answer.result as Args).id);
  amend({ id: saved });
  if (isLong) answer = await tableRequest(`handouts/${saved}/text`, text);
  if (answer.ok) open(saved);
  return answer;
}
