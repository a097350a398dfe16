import { useEffect, useRef, useState } from "preact/hooks";
import { status } from "../session/connection";
import { all } from "../session/entities";
import { fetchFile } from "../session/files";
import { notify } from "../session/notices";
import { kept } from "../session/storage";
import { IconButton } from "../ui/Icon";
import type { Sound as Playing } from "../wire";

const muted = kept("device", "muted", false);
const volume = kept("device", "volume", 1);

/** The table's loop, and this device's say in how loud it is. */
export function Sound() {
  const [sound] = all("sound");
  return sound ? <Loop key={sound.upload} sound={sound} /> : null;
}

function Loop({ sound }: { sound: Playing }) {
  const audio = useRef<HTMLAudioElement>(null);
  const [url, setUrl] = useState<string>();
  const wanted = !url && !muted.value && status.value === "live";

  useEffect(() => {
    const fetching = new AbortController();
    const load = async () => {
      const blob = await fetchFile(`uploads/${sound.upload}`, fetching.signal);
      if (blob) setUrl(URL.createObjectURL(blob));
    };
    if (wanted) void load();
    return () => fetching.abort();
  }, [wanted]);

  useEffect(() => {
    if (!url) return undefined;
    // A browser stays silent until its page has been touched.
    const play = () => audio.current?.play().catch(() => {});
    const listening = new AbortController();
    for (const type of ["pointerup", "keydown"]) addEventListener(type, play, listening);
    void play();
    return () => {
      listening.abort();
      URL.revokeObjectURL(url);
    };
  }, [url]);

  useEffect(() => {
    if (audio.current) Object.assign(audio.current, { volume: sound.volume * volume.value, muted: muted.value });
  });

  const toggle = () => {
    muted.value = !muted.value;
  };
  return (
    <>
      {/* biome-ignore lint/a11y/useMediaCaption: it is background sound */}
      <audio ref={audio} src={url} loop onError={() => notify("This browser cannot play the table's sound.")} />
      <input
        type="range"
        class="volume"
        aria-label="Volume on this device"
        max={1}
        step={0.05}
        value={volume.value}
        onInput={(event) => {
          volume.value = event.currentTarget.valueAsNumber;
        }}
      />
      <IconButton icon={muted.value ? "muted" : "sound"} label={muted.value ? "Unmute" : "Mute"} onClick={toggle} />
    </>
  );
}
