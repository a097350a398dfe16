/** The whole history, searched by the server. */
import { useEffect, useRef, useState } from "preact/hooks";
import { tableRequest } from "../session/connection";
import { logSearch, PAGE } from "../session/messages";
import { counted } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import type { Message } from "../wire";
import { MessageView } from "./MessageView";

const PAUSE_MS = 250;

export function LogSearch({ search }: { search: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [found, setFound] = useState<{ latestFirst: Message[]; more: boolean }>();
  const [problem, setProblem] = useState<string>();

  const look = async (known: Message[] = []) => {
    const last = known.at(-1);
    const query = new URLSearchParams(last ? { search, before: last.id } : { search });
    const answer = await tableRequest<{ messages: Message[] }>(`messages?${query}`);
    if (logSearch.value !== search) return;
    setProblem(answer.ok ? undefined : answer.error.message);
    if (!answer.ok) return;
    const page = answer.result.messages;
    setFound({ latestFirst: [...known, ...page.toReversed()], more: page.length >= PAGE });
  };
  const set = (value?: string) => {
    logSearch.value = value;
  };

  useEffect(() => input.current?.focus(), []);
  useEffect(() => {
    if (!search.trim()) return setFound(undefined);
    const timer = setTimeout(look, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [search]);

  const count = found && `${counted(found.latestFirst.length, "result")}${found.more ? " so far" : ""}, latest first`;
  return (
    <>
      <search class="log-search">
        <input
          ref={input}
          type="search"
          aria-label="Search the log"
          placeholder="A name, a word, a spell"
          maxLength={200}
          value={search}
          onInput={(event) => set(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Escape" && set()}
        />
        <IconButton icon="close" label="Back to the log" onClick={() => set()} />
      </search>
      <div class="log found scrolls">
        <Problem text={problem} />
        <p class="hint" role="status">
          {found?.latestFirst.length === 0
            ? "Nothing holds all of those words."
            : (count ?? "It looks back to day one.")}
        </p>
        {found?.latestFirst.map((message) => (
          <MessageView key={message.id} message={message} />
        ))}
        {found?.more && (
          <button type="button" class="quiet" onClick={() => look(found.latestFirst)}>
            Show earlier
          </button>
        )}
      </div>
    </>
  );
}
