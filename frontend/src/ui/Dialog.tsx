import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useId, useRef } from "react";

import { Notice } from "./States";

interface Props<T> {
  title: string;
  verb: string;
  danger?: boolean;
  action: (form: FormData) => Promise<T>;
  /** In place of `onClose`, once the action has succeeded. */
  onDone?: (result: T) => void;
  onClose: () => void;
  children: ReactNode;
}

/** A modal form. It stays open, with the reason, when its action fails. */
export function Dialog<T>({ title, verb, danger, action, onDone, onClose, children }: Props<T>) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const submit = useMutation({ mutationFn: action, onSuccess: (result) => (onDone ?? onClose)(result) });

  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.select();
  }, []);

  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby={titleId}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate(new FormData(event.currentTarget));
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <Notice error={submit.error} />
        <div className="actions">
          <button type="button" className="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button className={`button ${danger ? "danger" : "primary"}`} disabled={submit.isPending}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}

export function NameField({
  value,
  hint,
  maxLength = 255,
}: {
  value?: string;
  hint?: string;
  maxLength?: number;
}) {
  return (
    <label className="field">
      Name
      <input
        name="name"
        defaultValue={value}
        placeholder={hint}
        required
        maxLength={maxLength}
        autoComplete="off"
      />
    </label>
  );
}
