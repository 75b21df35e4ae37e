// Files that a person chooses, and files for them to keep.

import { useRef } from "preact/hooks";
import { Icon } from "./Icon";

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface Props {
  label: string;
  multiple?: boolean;
  onChoose: (files: File[]) => void;
}

export function FileButton({ label, multiple, onChoose }: Props) {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="quiet" onClick={() => chooser.current?.click()}>
        <Icon name="upload" />
        {label}
      </button>
      <input
        type="file"
        hidden
        multiple={multiple}
        ref={chooser}
        onChange={({ currentTarget }) => {
          onChoose([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
