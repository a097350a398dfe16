/** A seat's own roll buttons, above the chat box. */
import { all, mayUse } from "../session/entities";
import { act } from "../session/outbox";
import { Icon, IconButton } from "../ui/Icon";
import { showModal } from "../ui/Modal";
import { button, choice, text } from "../widgets/build";
import { openForm } from "../widgets/forms";
import type { SavedRoll } from "../wire";

export function rollSaved({ name, line, character }: SavedRoll): void {
  const text = line.includes("#") ? line : `${line} # ${name}`;
  void act("chat.send", character ? { text, character } : { text }, `Roll ${name}`);
}

export function saveRoll(roll = "", name = "", speaker?: string): void {
  const mine = all("character").filter(mayUse);
  const voices = [{ value: "", label: "Yourself" }, ...mine.map(({ id, name }) => ({ value: id, label: name }))];
  const fields = [
    text("name", "Name", { value: name }),
    text("roll", "Dice", { value: roll, max_length: 500, hint: "Such as 2d6+3, or /gmroll 1d20." }),
    choice("character", "Roll as", { options: voices, value: mine.find(({ name }) => name === speaker)?.id ?? "" }),
  ];
  openForm(button("Save a roll", "roll.save", { submit: "Save", fields }), undefined, {
    prepare: ({ character, ...rest }) => (character ? { character, ...rest } : rest),
  });
}

export function SavedRolls() {
  const rolls = all("saved_roll");
  return rolls.length > 0 ? (
    <fieldset class="saved-rolls" aria-label="Saved rolls">
      {rolls.map((roll) => (
        <button key={roll.id} type="button" title={`${roll.name}: ${roll.line}`} onClick={() => rollSaved(roll)}>
          <Icon name="die" />
          <span>{roll.name}</span>
        </button>
      ))}
      <IconButton icon="pen" label="Tidy saved rolls" onClick={() => showModal("Saved rolls", <Tidying />)} />
    </fieldset>
  ) : null;
}

function Tidying() {
  const rolls = all("saved_roll");
  return (
    <ul class="rows">
      {rolls.map(({ id, name, line }) => (
        <li key={id} class="row">
          <div class="about">
            <span class="title">{name}</span>
            <small>{line}</small>
          </div>
          <button
            type="button"
            aria-label={`Forget ${name}`}
            onClick={() => act("roll.forget", { saved_roll: id }, `Forget ${name}`)}
          >
            Forget
          </button>
        </li>
      ))}
      {rolls.length === 0 && <li class="empty">None are left. The star on a roll of yours saves it.</li>}
    </ul>
  );
}
