import { look } from "../widgets/build";
import { openForm } from "../widgets/forms";

export const openTrace = (action: string) => openForm(look("What the plugins did", "table.trace", { action }));
