import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isGm, isMine } from "../session/entities";
import { tokens, viewedAs } from "../session/view";
import { classes } from "../ui/format";
import { spotWanted } from "../widgets/SpotInput";
import type { Scene } from "../wire";
import { camera, openOn, resize } from "./camera";
import { dropping } from "./dropping";
import { gestures } from "./gestures";
import { gmKit } from "./gmKit";
import { onKeyDown } from "./keys";
import { Areas } from "./layers/Areas";
import { Box } from "./layers/Box";
import { Doors } from "./layers/Doors";
import { Fog } from "./layers/Fog";
import { Ground } from "./layers/Ground";
import { Markings } from "./layers/Markings";
import { Passing } from "./layers/Passing";
import { Tokens } from "./layers/Tokens";
import { inHand } from "./tool";
import { moving } from "./tools/moving";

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

  useLayoutEffect(() => () => void inHand.peek()?.finish?.(), [scene.id]);

  const fogged = (scene.vision || scene.fog) && (!isGm.value || !!viewedAs.value);
  const [GmLayers, ToolLayer] = [gmKit.value?.Layers, (inHand.value ?? moving).Layer];
  return (
    <div
      ref={frame}
      class={classes("map", (spotWanted.value || inHand.value) && "picking", fogged && "fogged")}
      role="application"
      aria-label={`Map: ${scene.name}. Tab goes through the tokens, Enter selects one and the arrow keys move it. N says what is near, and O works the nearest door.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that pan and zoom
      tabIndex={0}
      onKeyDown={onKeyDown}
      {...gestures}
      {...dropping}
    >
      <div ref={world} class="world">
        <Ground scene={scene} />
        {fogged && <Fog scene={scene} />}
        {GmLayers && !fogged && <GmLayers scene={scene} />}
        <Markings scene={scene} />
        <Areas scene={scene} />
        <Tokens scene={scene} />
        <Doors scene={scene} />
        {ToolLayer && <ToolLayer scene={scene} />}
        <Box scene={scene} />
        <Passing scene={scene} />
      </div>
    </div>
  );
}
