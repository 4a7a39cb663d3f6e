import { useEffect, useEffectEvent } from "react";

const TAKES_KEYS = "input:not([type=checkbox], [type=range]), select, textarea";

/** Such as "w", "?", "escape", "shift+f" and "mod+z", where mod is Ctrl or Command. */
function keyOf(event: KeyboardEvent): string {
  // On a Cyrillic or a Greek keyboard, a letter's shortcut is the key in its usual place.
  const isOtherScript = /^(?!\p{sc=Latin})\p{L}$/u.test(event.key) && event.code.startsWith("Key");
  const key = (isOtherScript ? event.code.slice("Key".length) : event.key).toLowerCase();
  // On many keyboards a digit or a bracket takes Shift or AltGr, which is then no part of the shortcut.
  if (!/^[a-z]/.test(key) && !event.metaKey && event.ctrlKey === event.altKey) return key;
  const held = [(event.ctrlKey || event.metaKey) && "mod", event.altKey && "alt", event.shiftKey && "shift"];
  return [...held, key].filter(Boolean).join("+");
}

/** Whether a key belongs to a dialog, or to the control that has the focus. */
export function isTaken({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  // The focus falls out of a dialog when the button that has it is disabled.
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  if (target instanceof HTMLSelectElement && (ctrlKey || metaKey)) return false;
  if (key === "Enter" || key === " ") return Boolean(target.closest(`${TAKES_KEYS}, input, button, a`));
  return Boolean(target.closest(key.startsWith("Arrow") ? `${TAKES_KEYS}, [type=range]` : TAKES_KEYS));
}

/** Shortcuts, by `keyOf`. They rest while someone types, or while a dialog is open. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    // Autofill sends key events that have no key.
    const action = event.key && !isTaken(event) && actions[keyOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}
