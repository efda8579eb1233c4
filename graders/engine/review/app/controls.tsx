import type { ComponentChildren, JSX } from "preact";
import type { Store } from "./store.js";

/** Every part of the app is drawn from the store. */
export interface Props {
  store: Store;
}

interface ButtonProps {
  onClick: () => void;
  /** The key that does the same. */
  shortcut?: string;
  look?: "link" | "primary";
  isPressed?: boolean;
  label?: string;
  children?: ComponentChildren;
}

export function Button({ onClick, shortcut, look, isPressed, label, children }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={look ?? "plain"}
      onClick={onClick}
      aria-pressed={isPressed}
      aria-label={label}
      title={label}
      aria-keyshortcuts={shortcut}
    >
      {children}
      {shortcut && <kbd aria-hidden="true">{shortcut.replace("Control", "Ctrl")}</kbd>}
    </button>
  );
}
