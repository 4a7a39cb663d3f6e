import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";

interface Props {
  title: string;
  className?: string;
  /** Stands beside the title. */
  tools?: ReactNode;
  /** A form has its own buttons, and is not lost to a stray click outside it. */
  isForm?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** The frame of every dialog. It stands in the body, so that it takes no styles from whatever opened it. */
export function Modal({ title, className, tools, isForm, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const shown = dialog.current!;
    shown.showModal();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
    // Closing gives the focus back to the control that opened it. Being removed does not.
    return () => shown.close();
  }, []);

  return createPortal(
    <dialog
      ref={dialog}
      className={className}
      aria-labelledby={titleId}
      closedby={isForm ? undefined : "any"}
      // React also passes on the closing of a dialog that this one has opened.
      onClose={({ currentTarget }) => currentTarget.open || onClose()}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        {tools}
        {!isForm && (
          <button className="button icon" aria-label="Close" onClick={onClose}>
            <X />
          </button>
        )}
      </header>
      {children}
    </dialog>,
    document.body,
  );
}
