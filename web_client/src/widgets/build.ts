/** For the client's own forms, which are drawn like any plugin's. The defaults are the server's. */
import type { Button, Choice, Number as NumberField, Text, Toggle } from "../wire";

export const button = (label: string, command: string, rest: Partial<Button> = {}): Button => ({
  type: "button",
  label,
  command,
  args: {},
  fields: [],
  preview: false,
  look_only: false,
  fetched: false,
  style: "plain",
  ...rest,
});

export const text = (name: string, label: string, rest: Partial<Text> = {}): Text => ({
  ...{ type: "text", name, label, advanced: false, value: "", multiline: false, max_length: 80 },
  ...rest,
});

export const number = (name: string, label: string, value: number, min: number, max: number): NumberField => ({
  ...{ type: "number", name, label, advanced: false },
  ...{ value, min, max },
});

export const toggle = (name: string, label: string, rest: Partial<Toggle> = {}): Toggle => ({
  ...{ type: "toggle", name, label, advanced: false, value: false },
  ...rest,
});

export const choice = (name: string, label: string, rest: Partial<Choice>): Choice => ({
  ...{ type: "choice", name, label, advanced: false, options: [], multiple: false },
  ...rest,
});

export const options = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

/** A window that shows what a look gives. */
export const look = (label: string, command: string, args: Button["args"]): Button =>
  button(label, command, { args, preview: true, look_only: true });
