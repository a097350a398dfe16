import { useState } from "preact/hooks";
import type { Args } from "../session/api";
import { all, isGm, mayUse, seatId } from "../session/entities";
import { send } from "../session/outbox";
import { kept } from "../session/storage";
import { searchLog } from "../session/view";
import { Icon, IconButton } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import { button, choice, options, text } from "../widgets/build";
import { openForm } from "../widgets/forms";
import { RealDiceSwitch } from "./Preferences";
import { SavedRolls } from "./SavedRolls";

const draft = kept("tab", "chat", "");
const voice = kept("tab", "voice", "");
let lastSent = "";

export function askForRoll(): void {
  const others = all("seat").filter(({ id }) => id !== seatId.value);
  const modes = { roll: "Everyone", gmroll: "The roller and the GM", blindroll: "Only the GM (blind)" };
  const fields = [
    choice("seats", "Who rolls", {
      multiple: true,
      options: others.map(({ id, name }) => ({ value: id, label: name })),
      value: others.filter((seat) => !seat.gm).map(({ id }) => id),
    }),
    text("roll", "Dice", { value: "1d20", max_length: 200 }),
    text("reason", "What for", { max_length: 200 }),
    choice("mode", "Seen by", { options: options(modes) }),
  ];
  openForm(button("Ask for a roll", "roll.request", { submit: "Ask", fields }));
}

export function Composer({ onSend }: { onSend: () => void }) {
  const [problem, setProblem] = useState<string>();
  const voices = all("character").filter(mayUse);
  const character = voices.find(({ id }) => id === voice.value)?.id;
  const type = (value: string) => {
    draft.value = value;
    setProblem(undefined);
  };

  const submit = async (event: Event) => {
    event.preventDefault();
    const line = draft.value;
    if (!line.trim()) return;
    lastSent = line;
    type("");
    onSend();
    const args: Args = character ? { text: line, character } : { text: line };
    const answer = await send("chat.send", args, `Send “${line.slice(0, 60)}”`);
    if (answer.ok) return;
    draft.value = [line, draft.value].filter(Boolean).join("\n");
    setProblem(answer.error.message);
  };

  const key = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) void submit(event);
    if (event.key === "ArrowUp" && !draft.value) type(lastSent);
  };

  return (
    <form class="composer" onSubmit={submit}>
      <SavedRolls />
      <Problem text={problem} />
      <div class="joined">
        <textarea
          rows={1}
          aria-label="Message"
          placeholder="Say something, or /roll 2d6"
          enterkeyhint="send"
          value={draft.value}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={key}
        />
        <button type="submit" class="primary icon-button" aria-label="Send">
          <Icon name="send" />
        </button>
      </div>
      <div class="extras">
        {voices.length > 0 && (
          <select
            aria-label="Speak as"
            value={character ?? ""}
            onChange={(event) => {
              voice.value = event.currentTarget.value;
            }}
          >
            <option value="">As yourself</option>
            {voices.map(({ id, name }) => (
              <option key={id} value={id}>
                As {name}
              </option>
            ))}
          </select>
        )}
        <RealDiceSwitch />
        {isGm.value && (
          <button type="button" class="quiet" onClick={askForRoll}>
            Ask for a roll
          </button>
        )}
        <IconButton icon="search" label="Search the log" onClick={() => searchLog()} />
      </div>
    </form>
  );
}
