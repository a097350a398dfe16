const PATHS = {
  back: "m14 6-6 6 6 6",
  close: "m6 6 12 12M18 6 6 18",
  die: "m12 3 8 4.5v9L12 21l-8-4.5v-9zm0 4.5L7.5 15h9z",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  hidden: "M3 10c5 6 13 6 18 0M6 13l-2 3m8-1.5V18m6-5 2 3",
  leaf: "M12 2c4.5 4.5 7.5 8.5 7.5 12a7.5 7.5 0 0 1-15 0C4.5 10.5 7.5 6.5 12 2zm0 7v14m0-9 2.5-2.5M12 18l-3.5-3.5",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  redo: "m15 5 4 4-4 4m4-4h-9a5 5 0 0 0 0 10h3",
  send: "M5 12h14m-6-6 6 6-6 6",
  undo: "M9 5 5 9l4 4M5 9h9a5 5 0 0 1 0 10h-3",
};

type Name = keyof typeof PATHS;

export function Icon({ name }: { name: Name }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({ icon, label, onClick }: { icon: Name; label: string; onClick: () => void }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
