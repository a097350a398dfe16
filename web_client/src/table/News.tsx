/** What has just happened, for those who are not looking at the log. */
import { useEffect, useRef, useState } from "preact/hooks";
import { inWords, MessageView } from "../panel/MessageView";
import { currentTab } from "../panel/Panel";
import { latest } from "../session/messages";
import { announce } from "../session/notices";
import { onPhone } from "../session/view";
import { IconButton } from "../ui/Icon";

const SHOWN_MS = 9000;

export function News() {
  const message = latest.value;
  const onLog = currentTab.value === "log";
  const [over, setOver] = useState(message);
  const heard = useRef({ id: "", lines: 0 });
  const box = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!message) return undefined;
    announce(inWords(message, heard.current.id === message.id ? heard.current.lines : 0));
    heard.current = { id: message.id, lines: message.card?.lines.length ?? 0 };
    const timer = setInterval(() => box.current?.matches(":hover") || setOver(message), SHOWN_MS);
    return () => clearInterval(timer);
  }, [message]);

  useEffect(() => {
    if (onLog) setOver(message);
  }, [onLog, message]);

  // On a phone it covers the page, so carrying on with the page puts it away.
  useEffect(() => {
    const away = (event: Event) => onPhone.value && !box.current?.contains(event.target as Node) && setOver(message);
    addEventListener("pointerdown", away);
    return () => removeEventListener("pointerdown", away);
  }, [message]);

  return message && message !== over && !onLog ? (
    <div ref={box} class="news card">
      <MessageView message={message} />
      <IconButton icon="close" label="Put this away" onClick={() => setOver(message)} />
    </div>
  ) : null;
}
