/** The whole history, searched by the server. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { socket, tableRequest, type Update } from "../session/connection";
import { logSearch, PAGE } from "../session/messages";
import { searchLog } from "../session/view";
import { counted } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import type { Message } from "../wire";
import { MessageView } from "./MessageView";

const PAUSE_MS = 250;

function close(): void {
  logSearch.value = undefined;
  setTimeout(() => document.querySelector<HTMLElement>('.composer [aria-label="Search the log"]')?.focus());
}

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

  useLayoutEffect(() => input.current?.focus(), []);
  useEffect(() => {
    if (!search.trim()) return setFound(undefined);
    const timer = setTimeout(look, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [search]);
  // A result can be deleted or undone from here.
  useEffect(() => {
    const refresh = ({ messages = [] }: Update) => {
      const fresh = (old: Message) => messages.find(({ id }) => id === old.id) ?? old;
      setFound((was) => was && { ...was, latestFirst: was.latestFirst.map(fresh).filter(({ deleted }) => !deleted) });
    };
    socket.on("update", refresh);
    return () => void socket.off("update", refresh);
  }, []);

  const count = found && `${counted(found.latestFirst.length, "result")}${found.more ? " so far" : ""}, latest first`;
  return (
    <>
      <search class="log-search">
        <IconButton icon="back" label="Back to the log" onClick={close} />
        <input
          ref={input}
          type="search"
          aria-label="Search the log"
          placeholder="A name, a word, a spell"
          maxLength={200}
          value={search}
          onInput={(event) => searchLog(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Escape" && close()}
        />
      </search>
      <div class="log found scrolls">
        <Problem text={problem} />
        <p class="hint" role="status">
          {found?.latestFirst.length === 0
            ? "Nothing holds all of those words."
            : (count ?? "Type to search the whole history.")}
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
