const PATHS = {
  area: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 9h9m-9 0 4.5-7.8",
  back: "m14 6-6 6 6 6",
  bin: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  bolt: "M13 3 5 13.5h6L10 21l9-11h-6z",
  close: "m6 6 12 12M18 6 6 18",
  cloud: "M7 18a4 4 0 0 1-.5-8 6 6 0 0 1 11.5 1 3.5 3.5 0 0 1-.5 7z",
  die: "m12 3 8 4.5v9L12 21l-8-4.5v-9zm0 4.5L7.5 15h9z",
  door: "M6 21V4h12v17M3 21h18m-6.5-9v1",
  doorOpen: "M6 21V4h12v17M3 21h3m12 0h3M6 4l7 3v15l-7-1",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  hand: "M5 3l14 8-6 2-3 6z",
  hidden: "M3 10c5 6 13 6 18 0M6 13l-2 3m8-1.5V18m6-5 2 3",
  leaf: "M12 2c4.5 4.5 7.5 8.5 7.5 12a7.5 7.5 0 0 1-15 0C4.5 10.5 7.5 6.5 12 2zm0 7v14m0-9 2.5-2.5M12 18l-3.5-3.5",
  light:
    "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0-5.5v2m0 15v2M2.5 12h2m15 0h2M5.3 5.3l1.4 1.4m10.6 10.6 1.4 1.4m0-13.4-1.4 1.4M6.7 17.3l-1.4 1.4",
  lock: "M6 11h12v9H6zm2.5 0V8a3.5 3.5 0 0 1 7 0v3",
  minus: "M6 12h12",
  muted: "M4 9.5h3.5L12 5v14l-4.5-4.5H4zm12 0 5 5m0-5-5 5",
  pen: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  plus: "M6 12h12M12 6v12",
  point: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm0-3v6m0 8v6M2 12h6m8 0h6",
  redo: "m15 5 4 4-4 4m4-4h-9a5 5 0 0 0 0 10h3",
  ruler: "M3 16 16 3l5 5L8 21zm4-4 2 2m1-5 2 2m1-5 2 2",
  send: "M5 12h14m-6-6 6 6-6 6",
  sound: "M4 9.5h3.5L12 5v14l-4.5-4.5H4zM15.5 9a4 4 0 0 1 0 6m2.5-9a8 8 0 0 1 0 12",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zm4.8 11.3L20 20",
  star: "m12 3.5 2.6 5.5 6 .8-4.4 4.2 1.1 6L12 17.1 6.7 20l1.1-6L3.4 9.8l6-.8z",
  trace: "M6 4v10a3 3 0 0 0 3 3h3M6 8h6m3-2h4v4h-4zm0 9h4v4h-4z",
  undo: "M9 5 5 9l4 4M5 9h9a5 5 0 0 1 0 10h-3",
  wall: "M3 5h18v14H3zm0 7h18M12 5v7m-4.5 0v7m9-7v7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick: () => void }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
