/** What a widget needs to know of where it is drawn. */
import { createContext } from "preact";

/** The character whose sheet or actions these are. */
export const Subject = createContext<string | undefined>(undefined);

/** On paper, inputs are plain text and nothing is folded. */
export const OnPaper = createContext(false);

export interface Unticking {
  without: string[];
  set: (without: string[]) => void;
}

/** Inside a form: the unticked modifiers that are sent under a name. */
export const Unticked = createContext<((name: string) => Unticking) | undefined>(undefined);
