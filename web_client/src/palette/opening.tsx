import { showModal } from "../ui/Modal";
import { Palette } from "./Palette";
import { Shortcuts } from "./Shortcuts";

// Not fetched on demand: people type as soon as they have pressed the keys.
export const openPalette = () => showModal("Do anything", <Palette />);
export const openShortcuts = () => showModal("Keyboard shortcuts", <Shortcuts />);
