/** What a form holds, and the arguments that it makes. */
import { type Signal, signal } from "@preact/signals";
import type { Args } from "../session/api";
import { marked, selection } from "../session/view";
import type { FormField, Json } from "../wire";
import type { Unticking } from "./context";
import { aimedField, optionsOf } from "./options";

export class Values {
  /** Only what was entered. The rest follows the fields' defaults, even as those change. */
  readonly entered: Signal<Record<string, Json | undefined>>;

  constructor(
    fields: FormField[],
    readonly subject: string | undefined,
  ) {
    // Who is meant is settled on opening, so that a target who vanishes is never swapped for another unseen.
    const people = fields.filter((field) => field.type === "choice" && field.source);
    this.entered = signal(Object.fromEntries(people.map((field) => [field.name, this.initial(field)])));
    const field = aimedField(fields);
    const offered = field ? optionsOf(field, subject).map(({ value }) => value) : [];
    const aimed = offered.filter((id) => marked.peek().includes(id));
    if (field && aimed.length > 0) this.set(field.name, field.multiple ? aimed : aimed[0]);
  }

  get(field: FormField): Json | undefined {
    return field.name in this.entered.value ? this.entered.value[field.name] : this.initial(field);
  }

  set(name: string, value: Json | undefined): void {
    this.entered.value = { ...this.entered.value, [name]: value };
  }

  unticked = (name: string): Unticking => ({
    without: (this.entered.value[name] as string[] | undefined) ?? [],
    set: (without) => this.set(name, without),
  });

  /** By name. An empty field is left out. */
  flat(fields: FormField[]): Args {
    const values = { ...this.entered.value, ...Object.fromEntries(fields.map((f) => [f.name, this.get(f)])) };
    return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Args;
  }

  private initial(field: FormField): Json | undefined {
    if (field.type === "spot") return field.value && { ...field.value };
    if (field.type !== "choice" || field.value !== undefined) return field.value;
    if (field.multiple) return [];
    const open = optionsOf(field, this.subject).filter((option) => !option.closed);
    const atHand = field.source !== "targets" && field.options.length === 0 && selection.peek().character;
    return (open.find((option) => option.value === atHand) ?? open[0])?.value;
  }
}

/** The known arguments with the form's values in them. A dot in a name nests. */
export function nested(known: Args, values: Args): Args {
  const args = structuredClone(known);
  for (const [name, value] of Object.entries(values)) {
    const path = name.split(".");
    const last = path.pop() ?? name;
    let holder = args;
    for (const step of path) {
      holder[step] ??= {};
      holder = holder[step] as Args;
    }
    holder[last] = value;
  }
  return args;
}
