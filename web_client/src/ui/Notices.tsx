import { dismiss, notices, spoken } from "../session/notices";
import { IconButton } from "./Icon";

export function Notices() {
  return (
    <>
      <div class="notices" aria-live="assertive">
        {notices.value.map((notice) => (
          <div key={notice.text} class={`notice ${notice.tone}`}>
            <span>{notice.text}</span>
            <IconButton icon="close" label="Close this notice" onClick={() => dismiss(notice)} />
          </div>
        ))}
      </div>
      <div class="unseen spoken" aria-live="polite">
        {spoken.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}

export function Problem({ text }: { text: string | undefined }) {
  return text ? (
    <p class="note bad" role="alert">
      {text}
    </p>
  ) : null;
}
