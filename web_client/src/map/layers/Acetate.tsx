import type { ComponentChildren } from "preact";
import { classes } from "../../ui/format";
import type { Scene } from "../../wire";
import { CELL } from "../geometry";

/** A clear sheet over the scene, drawn on in cells. */
export function Acetate(props: { scene: Scene; class?: string; children: ComponentChildren }) {
  const { columns, rows } = props.scene;
  return (
    <svg
      class={classes("acetate", props.class)}
      viewBox={`0 0 ${columns} ${rows}`}
      width={columns * CELL}
      height={rows * CELL}
      role="none"
    >
      {props.children}
    </svg>
  );
}
