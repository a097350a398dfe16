export interface Tab {
  id: string;
  label: string;
  /** Something new is waiting there. */
  marked?: boolean;
}

interface Props {
  label: string;
  tabs: Tab[];
  current: string;
  onChoose: (id: string) => void;
}

const LETTERS_IN_A_ROW = 56;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs({ label, tabs, current, onChoose }: Props) {
  const step = (event: KeyboardEvent, from: number) => {
    const to = (from + (STEPS[event.key] ?? 0) + tabs.length) % tabs.length;
    const next = (event.currentTarget as HTMLElement).parentElement?.children[to];
    if (to !== from && next instanceof HTMLElement) {
      next.focus();
      next.click();
    }
  };
  // Tabs that overflow are shared out evenly, so that none is left alone on a row.
  const rows = Math.ceil(tabs.reduce((letters, tab) => letters + tab.label.length + 2, 0) / LETTERS_IN_A_ROW);
  return (
    <div class="tabs" role="tablist" aria-label={label} style={{ "--columns": String(Math.ceil(tabs.length / rows)) }}>
      {tabs.map((tab, index) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          class={tab.marked ? "marked" : undefined}
          aria-selected={tab.id === current}
          tabIndex={tab.id === current ? 0 : -1}
          onClick={() => onChoose(tab.id)}
          onKeyDown={(event) => step(event, index)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}
