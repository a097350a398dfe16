import { kept } from "../session/storage";

export const theme = kept("device", "theme", "system");

theme.subscribe((chosen) => {
  document.documentElement.dataset.theme = chosen;
});
