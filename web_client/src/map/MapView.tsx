import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isMine } from "../session/entities";
import { tokens } from "../session/view";
import { classes } from "../ui/format";
import { spotWanted } from "../widgets/SpotInput";
import type { Scene } from "../wire";
import { camera, openOn, resize } from "./camera";
import { gestures } from "./gestures";
import { Areas } from "./layers/Areas";
import { Ground } from "./layers/Ground";
import { Ruler } from "./layers/Ruler";
import { Tokens } from "./layers/Tokens";

/** The layers, from the ground up, in a world that the camera moves as one. */
export function MapView({ scene }: { scene: Scene }) {
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);

  // Written straight to the element: panning draws no component again.
  useSignalEffect(() => {
    const { x, y, zoom } = camera.value;
    world.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${zoom})`);
    world.current?.style.setProperty("--zoom", String(zoom));
  });

  useLayoutEffect(() => {
    const interest = tokens.value.find(isMine) ?? tokens.value[0];
    let opening = camera.peek();
    const observer = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.width) return;
      // Until someone pans or zooms, the scene keeps filling the window.
      const untouched = camera.peek() === opening;
      resize(entry.contentRect.width, entry.contentRect.height);
      if (!untouched) return;
      openOn(scene, interest);
      opening = camera.peek();
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [scene.id, scene.columns, scene.rows]);

  return (
    <div
      ref={frame}
      class={classes("map", spotWanted.value && "picking")}
      role="application"
      aria-label={`Map: ${scene.name}. Tab goes through the tokens, Enter selects one and the arrow keys move it.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that pan and zoom
      tabIndex={0}
      {...gestures}
    >
      <div ref={world} class="world">
        <Ground scene={scene} />
        <Areas scene={scene} />
        <Tokens />
        <Ruler scene={scene} />
      </div>
    </div>
  );
}
