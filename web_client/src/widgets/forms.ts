/** The forms that are open, and what pressing a button does. */
import { computed, signal } from "@preact/signals";
import type { Args } from "../session/api";
import { ask } from "../session/connection";
import { find } from "../session/entities";
import { saveFile } from "../session/files";
import { showRefusal } from "../session/notices";
import { act } from "../session/outbox";
import { marked, openSheet } from "../session/view";
import type { Button, Download, FormField, Preview } from "../wire";
import { look } from "./build";
import { aimedField } from "./options";
import { Values } from "./values";

export interface OpenForm {
  key: string;
  button: Button;
  values: Values;
  opener: Element | null;
  /** For the client's own forms: turns the fields' values into the command's arguments, and replaces `followUp`. */
  prepare?: (args: Args) => Args;
  done?: (result: Args) => void;
}

/** The last is on top. A button in a preview opens its form over the one that it is in. */
export const forms = signal<OpenForm[]>([]);
export const topForm = computed(() => forms.value.at(-1));

const keyOf = ({ command, args, label }: Button) => JSON.stringify([command, args, label]);
export const hasForm = (button: Button) => button.fields.length > 0 || button.preview;
export const titleOf = (button: Button) => button.title ?? button.label;

export function openForm(button: Button, subject?: string, extra: Partial<OpenForm> = {}): void {
  const opener = document.activeElement;
  const form = { key: keyOf(button), button, values: new Values(button.fields, subject), opener, ...extra };
  const below = form.opener?.closest(".form") ? forms.value.filter(({ key }) => key !== form.key) : [];
  forms.value = [...below, form];
  if (aimedField(button.fields)) marked.value = [];
}

/** Opens the button's form, or else goes to the server. */
export function activate(
  button: Button,
  subject: string | undefined,
  opener: Element | null,
): Promise<void> | undefined {
  if (!hasForm(button)) return button.fetched ? openFetched(button, subject, opener) : press(button);
  openForm(button, subject, { opener });
  return undefined;
}

/** Its look gives the real button, or else something to read. */
async function openFetched(button: Button, subject: string | undefined, opener: Element | null): Promise<void> {
  const answer = await ask<Preview>("preview", { type: button.command, args: button.args });
  if (!answer.ok) return showRefusal(answer.error.message);
  const [first] = answer.result.widgets;
  openForm(first?.type === "button" ? first : look(titleOf(button), button.command, button.args), subject, { opener });
}

export function closeForm({ values, opener }: OpenForm): void {
  const hadFocus = document.activeElement === document.body || document.activeElement?.closest(".form");
  forms.value = forms.value.filter((form) => form.values !== values);
  if (hadFocus && opener instanceof HTMLElement) requestAnimationFrame(() => opener.focus({ preventScroll: true }));
}

/** An open form follows its button, whose options can change while it is filled in. */
export function refreshForm(button: Button): void {
  const open = forms.peek();
  const key = open.length > 0 && keyOf(button);
  if (open.some((form) => form.key === key && form.button !== button)) {
    forms.value = open.map((form) => (form.key === key ? { ...form, button } : form));
  }
}

export async function press(button: Button): Promise<void> {
  const answer = await act(button.command, button.args, titleOf(button));
  if (answer.ok) followUp(answer.result);
}

/** A result that is a character opens its sheet, and one that is a file is saved. */
export function followUp(result: Args): void {
  if (typeof result.id === "string" && find("character", result.id)) openSheet(result.id);
  const { filename, media_type, text } = result as Partial<Download>;
  if (typeof filename !== "string" || typeof media_type !== "string" || typeof text !== "string") return;
  saveFile(filename, new Blob([text], { type: media_type }));
}

/** The top form's field that is filled from the map, and who may not be put in it. */
function aiming() {
  const form = topForm.value;
  const field = form && aimedField(form.button.fields);
  return field && { field, values: form.values, spared: field.source === "targets" ? form.values.subject : undefined };
}

export function aimedAt(): unknown[] {
  const aim = aiming();
  return aim ? [aim.values.get(aim.field) ?? []].flat() : marked.value;
}

/** A click on a token, while a form wants a target. Says whether it was taken as one. */
export function aimAt(character: string | undefined): boolean {
  const aim = aiming();
  if (!aim || !character || character === aim.spared) return false;
  const { field, values } = aim;
  const chosen = values.get(field);
  if (!Array.isArray(chosen)) values.set(field.name, character);
  else if (chosen.includes(character)) values.set(field.name, chosen.toSpliced(chosen.indexOf(character), 1));
  else values.set(field.name, [...chosen, character]);
  return true;
}

/** Those under a template are the open form's targets, or else the next one's. */
export function aimAtAll(characters: string[]): void {
  const aim = aiming();
  const others = characters.filter((id) => id !== aim?.spared);
  if (!aim) marked.value = characters;
  else if (aim.field.multiple) aim.values.set(aim.field.name, others);
  else if (others[0]) aim.values.set(aim.field.name, others[0]);
}

/** The values of the top form's fields that fit, for the map to mark. */
export function valuesWhere(fitting: (field: FormField) => boolean) {
  const form = topForm.value;
  return form?.button.fields.filter(fitting).flatMap<unknown>((field) => form.values.get(field) ?? []) ?? [];
}
