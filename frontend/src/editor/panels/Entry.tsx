import { type InputHTMLAttributes, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";

import type { Board } from "../Board";

type Props = Omit<InputHTMLAttributes<HTMLInputElement>, "value"> & {
  board: Board;
  value: string;
  /** Resolves to whether it was saved. `base` is the revision that was shown when typing began. */
  save: (text: string, base: number) => Promise<boolean>;
  /** What Enter does after saving. By default the field is left, so that the shortcuts work again. */
  onEnter?: (field: HTMLInputElement) => void;
  first?: boolean;
};

/** A field that saves when it is left. Text that is refused stays in it, to be corrected. */
export function Entry({ board, value, save, onEnter, first, ...rest }: Props) {
  const [draft, setDraft] = useState<{ text: string; refused?: boolean }>();
  const begun = useRef<{ base: number; value: string }>(undefined);

  function leave(text: string) {
    const typing = begun.current;
    begun.current = undefined;
    if (!typing) return;
    if (text === typing.value && text === value) return setDraft(undefined);
    const sent = { text };
    setDraft(sent);
    void save(text, typing.base).then((saved) =>
      setDraft((now) => (now !== sent ? now : saved ? undefined : { text, refused: true })),
    );
  }

  // No blur comes when the field is taken off the page, or the page is closed.
  const leaveUnasked = useEffectEvent(() => draft && leave(draft.text));
  const isDrafted = Boolean(draft);
  useEffect(() => {
    if (!isDrafted) return;
    const flush = () => leaveUnasked();
    window.addEventListener("pagehide", flush);
    return () => {
      window.removeEventListener("pagehide", flush);
      flush();
    };
  }, [isDrafted]);

  return (
    <input
      autoComplete="off"
      readOnly={!board.mayEdit}
      {...rest}
      data-first-field={first || undefined}
      value={draft?.text ?? value}
      aria-invalid={draft?.refused}
      title={draft?.refused ? `Not saved. The value is “${value}”: Esc shows it again.` : undefined}
      onFocus={(event) => {
        event.currentTarget.select();
        rest.onFocus?.(event);
      }}
      onChange={(event) => {
        begun.current ??= { base: board.scene.plan.revision, value };
        setDraft({ text: event.target.value });
      }}
      onBlur={(event) => leave(event.target.value)}
      onKeyDown={(event) => {
        const field = event.currentTarget;
        if (event.nativeEvent.isComposing) return;
        if (event.key === "Escape") {
          begun.current = undefined;
          setDraft(undefined);
          field.blur();
        } else if (event.key === "Enter") {
          if (draft?.refused) begun.current = { base: board.scene.plan.revision, value };
          field.blur();
          onEnter?.(field);
        }
      }}
    />
  );
}

export function Row({ label, children }: { label: string; children: ReactNode }) {
  return (
    <label className="row-field">
      <span title={label}>{label}</span>
      {children}
    </label>
  );
}

interface ChoiceProps<T extends string> {
  board: Board;
  label: string;
  /** One for each selected element. */
  values: T[];
  options: Record<T, string>;
  choose: (value: T) => unknown;
}

export function Choice<T extends string>({ board, label, values, options, choose }: ChoiceProps<T>) {
  const value = shared(values);
  return (
    <Row label={label}>
      <select
        value={value ?? ""}
        disabled={!board.mayEdit}
        onChange={(event) => choose(event.target.value as T)}
      >
        {value === undefined && <option value="">{SEVERAL}</option>}
        {Object.entries<string>(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Row>
  );
}

export const SEVERAL = "Several";

/** The value, if all are the same. */
export function shared<T>(values: T[]): T | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}
