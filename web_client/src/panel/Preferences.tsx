import { realDice, realDiceAllowed } from "../session/outbox";
import { theme } from "../ui/theme";
import { choice, options, toggle } from "../widgets/build";
import { Field } from "../widgets/Field";

const THEME = choice("theme", "Theme", { options: options({ system: "As the device", light: "Light", dark: "Dark" }) });

export function RealDiceSwitch() {
  const set = (value: unknown) => {
    realDice.value = value === true;
  };
  return realDiceAllowed.value ? (
    <Field field={toggle("dice", "I roll real dice")} value={realDice.value} onChange={set} />
  ) : null;
}

export function Preferences() {
  const set = (value: unknown) => {
    theme.value = String(value);
  };
  return (
    <section class="section" aria-label="On this device">
      <h3>On this device</h3>
      <div class="widgets">
        <Field field={THEME} value={theme.value} onChange={set} />
        <RealDiceSwitch />
      </div>
    </section>
  );
}
