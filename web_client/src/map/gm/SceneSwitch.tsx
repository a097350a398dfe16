import { useState } from "preact/hooks";
import { act } from "../../session/outbox";
import { Check } from "../../ui/Choices";
import type { Scene } from "../../wire";

const SWITCHES = {
  vision: ["Line of sight", "Players see only what their tokens can."],
  dark: ["Darkness", "And only what is lit, or what their senses reach."],
  fog: ["Painted fog", "They see only where you clear it."],
} as const;

export function SceneSwitch(props: { scene: Scene; name: keyof typeof SWITCHES; explained?: boolean }) {
  const { scene, name } = props;
  const [label, hint] = SWITCHES[name];
  const [asked, setAsked] = useState<boolean>();
  const set = async (on: boolean) => {
    setAsked(on);
    // Darkness means nothing without line of sight.
    await act("scene.update", { scene: scene.id, [name]: on, ...(name === "dark" && on && { vision: true }) }, label);
    setAsked(undefined);
  };
  return (
    <div class="scene-switch">
      <Check label={label} on={asked ?? (scene[name] && (name !== "dark" || scene.vision))} set={set} />
      {props.explained && <small>{hint}</small>}
    </div>
  );
}
