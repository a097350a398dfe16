import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { tableRequest } from "../session/connection";
import { addOlder, hasOlder, messages } from "../session/messages";
import { notify } from "../session/notices";
import type { Message } from "../wire";
import { Composer } from "./Composer";
import { MessageView } from "./MessageView";

const NEAR_END = 60;

export function Log() {
  const list = useRef<HTMLDivElement>(null);
  const [atEnd, setAtEnd] = useState(true);
  const keepFromEnd = useRef<number>();
  const shown = messages.value;

  // It follows new lines unless the reader has scrolled back, and holds still when older ones are put above.
  useLayoutEffect(() => {
    const box = list.current;
    if (box && (keepFromEnd.current || atEnd)) box.scrollTop = box.scrollHeight - (keepFromEnd.current ?? 0);
    keepFromEnd.current = undefined;
  }, [shown]);

  const toEnd = () => list.current?.scrollTo({ top: list.current.scrollHeight });
  const loadOlder = async () => {
    const before = shown[0] ? `?before=${encodeURIComponent(shown[0].id)}` : "";
    const answer = await tableRequest<{ messages: Message[] }>(`messages${before}`);
    if (!answer.ok) return notify(answer.error.message, "bad");
    keepFromEnd.current = list.current ? list.current.scrollHeight - list.current.scrollTop : undefined;
    addOlder(answer.result.messages);
  };

  return (
    <>
      <div
        ref={list}
        class="log scrolls"
        onScroll={({ currentTarget: box }) => setAtEnd(box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END)}
      >
        {hasOlder.value && (
          <button type="button" class="quiet" onClick={loadOlder}>
            Show earlier
          </button>
        )}
        {shown.map((message) => (
          <MessageView key={message.id} message={message} />
        ))}
        {shown.length === 0 && (
          <dl class="chat-help">
            <dt>/roll 2d6+3</dt>
            <dd>rolls for all to see</dd>
            <dt>/gmroll 1d20</dt>
            <dd>for you and the GM</dd>
            <dt>/blindroll 1d100</dt>
            <dd>for the GM alone</dd>
            <dt>/w gm Hello</dt>
            <dd>whispers</dd>
            <dt>I find [[3d6]] coins</dt>
            <dd>rolls inside a line</dd>
          </dl>
        )}
      </div>
      {!atEnd && (
        <button type="button" class="to-latest" onClick={toEnd}>
          To the latest
        </button>
      )}
      <Composer onSend={toEnd} />
    </>
  );
}
