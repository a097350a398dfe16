import { useId, useState } from "preact/hooks";
import { fits, MESSAGE_BYTES } from "../session/connection";
import { Problem } from "../ui/Notices";
import type { Upload } from "../wire";

function encodingOf([first, second]: Uint8Array): string {
  // Without a byte order mark, UTF-16 gives itself away by the zero half of its first letter.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

function decoded(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch (error) {
    // This is what Excel's plain "CSV" is in western Europe and the Americas.
    if (/\.(csv|tsv)$/i.test(name)) return new TextDecoder("windows-1252").decode(bytes);
    throw error;
  }
}

async function read(file: File): Promise<{ text: string; problem?: string }> {
  const large = { text: "", problem: `${file.name} is too large to send (${MESSAGE_BYTES / 1024} KiB at most).` };
  if (file.size > 2 * MESSAGE_BYTES) return large;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const text = decoded(bytes, file.name);
    if (!text) return { text, problem: `${file.name} is empty.` };
    return fits(text) ? { text } : large;
  } catch {
    return { text: "", problem: `${file.name} cannot be read as text. It must be UTF-8 or UTF-16.` };
  }
}

export function UploadInput({ field, onChange }: { field: Upload; onChange: (text: string) => void }) {
  const id = useId();
  const [problem, setProblem] = useState<string>();
  const choose = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    const found = file ? await read(file) : { text: "" };
    input.setCustomValidity(found.problem ?? "");
    setProblem(found.problem);
    onChange(found.text);
  };
  return (
    <>
      <label for={id}>{field.label}</label>
      <input id={id} type="file" accept={field.accept} onChange={(event) => choose(event.currentTarget)} />
      {field.hint && <small>{field.hint}</small>}
      <Problem text={problem} />
    </>
  );
}
