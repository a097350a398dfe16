/** A form floats over the map, and must not hide whom it is aimed at. */
import { onPhone } from "../session/view";
import { pan } from "./camera";

const MARGIN = 24;

/** Slides the map out from under the open form, now and as the form grows. Returns what stops that. */
export function keepTargetsUncovered(): (() => void) | undefined {
  const form = document.querySelector(".form[open]");
  if (!form || onPhone.peek()) return undefined;
  const observer = new ResizeObserver(() => {
    const cover = form.getBoundingClientRect();
    const overlaps = [...document.querySelectorAll(".token.target")]
      .map((token) => token.getBoundingClientRect())
      .filter(({ left, top, bottom }) => left < cover.right && bottom > cover.top && top < cover.bottom)
      .map(({ right }) => right - cover.left);
    const deepest = Math.max(0, ...overlaps);
    if (deepest > 0) pan(-deepest - MARGIN, 0);
  });
  observer.observe(form);
  return () => observer.disconnect();
}
