import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Modal } from "./Modal";
import { Notice } from "./States";

interface Props<T> {
  title: string;
  verb: string;
  danger?: boolean;
  className?: string;
  action: (form: FormData) => Promise<T>;
  /** In place of `onClose`, once the action has succeeded. */
  onDone?: (result: T) => void;
  onClose: () => void;
  children: ReactNode;
}

/** A modal form. It stays open, with the reason, when its action fails. */
export function Dialog<T>({ title, verb, danger, className, action, onDone, onClose, children }: Props<T>) {
  const submit = useMutation({ mutationFn: action, onSuccess: (result) => (onDone ?? onClose)(result) });

  return (
    <Modal title={title} className={className} isForm onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate(new FormData(event.currentTarget));
        }}
      >
        {children}
        <Notice error={submit.error} />
        <div className="actions">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className={`button ${danger ? "danger" : "primary"}`} disabled={submit.isPending}>
            {verb}
          </button>
        </div>
      </form>
    </Modal>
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
