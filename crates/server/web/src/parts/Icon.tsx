const PATHS = {
  tower: "M5 3h3v3h2.5V3h3v3H16V3h3v6l-2.5 2 .8 7H20v3H4v-3h2.7l.8-7L5 9z",
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  flip: "M8 20V5M4 8l4-4 4 4M16 4v15M12 16l4 4 4-4",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 010 9h-4",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 000 9h4",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  steps: "M3 20v-5h3v-5h3V5h6v5h3v5h3v5z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  promote: "M5 4h14M12 20V9M7 13l5-5 5 5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  save: "M6 4h12v17l-6-4-6 4z",
  play: "M7 5l12 7-12 7z",
  graph: "M4 4v16h16M8 14l4-5 3 3 5-6",
  close: "M6 6l12 12M18 6L6 18",
  sun: "M8 12a4 4 0 108 0 4 4 0 00-8 0M12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.5 1.5m11 11L19 19M5 19l1.5-1.5m11-11L19 5",
  moon: "M20 14A8 8 0 1110 4a6.5 6.5 0 0010 10z",
};

type Name = keyof typeof PATHS;

export const Icon = ({ name }: { name: Name }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);

interface Props {
  name: Name;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  /** Shows the label, which is otherwise a tooltip. */
  spelled?: boolean;
}

export const IconButton = ({ name, label, spelled, ...rest }: Props) => (
  <button type="button" class="quiet" title={label} aria-label={label} {...rest}>
    <Icon name={name} />
    {spelled && label}
  </button>
);
