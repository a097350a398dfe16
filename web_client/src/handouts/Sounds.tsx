import { all } from "../session/entities";
import { act } from "../session/outbox";
import { upload } from "../session/uploading";
import { chooseFiles } from "../ui/choosing";
import { classes } from "../ui/format";
import { IconButton } from "../ui/Icon";

const SOUNDS = ".mp3,.ogg,.oga,.opus,.wav,.flac,.m4a,.webm";

async function add(files: File[]): Promise<void> {
  for (const file of files) await upload("sound", file);
}

/** The GM's sounds, of which one loops for the whole table. */
export function Sounds() {
  const [playing] = all("sound");
  const play = (id: string, volume = playing?.volume ?? 0.5) =>
    act("sound.play", { upload: id, volume }, "Play a sound");
  return (
    <section class="section" aria-label="Sounds">
      <header class="heading">
        <h3>Sounds</h3>
        <button type="button" onClick={() => chooseFiles(SOUNDS, true, add)}>
          Add a sound
        </button>
      </header>
      <ul class="rows">
        {all("upload")
          .filter(({ use }) => use === "sound")
          .map(({ id, name }) => (
            <li key={id} class={classes("row", playing?.upload === id && "active")}>
              <span class="about title">{name}</span>
              {playing?.upload === id ? (
                <>
                  <input
                    type="range"
                    class="volume"
                    aria-label="Volume for everyone"
                    max={1}
                    step={0.05}
                    value={playing.volume}
                    onChange={(event) => play(id, event.currentTarget.valueAsNumber)}
                  />
                  <button type="button" onClick={() => act("sound.stop", {}, "Stop the sound")}>
                    Stop
                  </button>
                </>
              ) : (
                <button type="button" aria-label={`Play ${name}`} onClick={() => play(id)}>
                  Play
                </button>
              )}
              <IconButton
                icon="close"
                label={`Remove ${name}`}
                onClick={() => act("upload.delete", { upload: id }, `Remove ${name}`)}
              />
            </li>
          ))}
      </ul>
      <p class="hint">One sound loops for the whole table. Each person can turn it down or mute it.</p>
    </section>
  );
}
