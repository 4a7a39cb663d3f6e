import { type ReactNode, useEffect, useRef, useState } from "react";

interface Props {
  label: string;
  face: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A button that opens a list of links and buttons. Escape, a click anywhere, or tabbing on closes it. */
export function Menu({ label, face, className = "button icon", children }: Props) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!open) return;
    list.current?.scrollIntoView({ block: "nearest" });
    const listening = new AbortController();
    const onClick = (event: MouseEvent) => {
      if (!event.composedPath().includes(button.current!)) setOpen(false);
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      setOpen(false);
      button.current?.focus();
    };
    document.addEventListener("click", onClick, listening);
    document.addEventListener("keydown", onKey, listening);
    return () => listening.abort();
  }, [open]);

  return (
    <div
      className="menu"
      onBlur={({ currentTarget, relatedTarget }) => {
        if (relatedTarget && !currentTarget.contains(relatedTarget)) setOpen(false);
      }}
    >
      <button
        ref={button}
        className={className}
        aria-label={label}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {face}
      </button>
      {/* The focus must not vanish with the list, and comes back here from a dialog that an entry opens. */}
      <div ref={list} className="menu-list" hidden={!open} onClick={() => button.current?.focus()}>
        {children}
      </div>
    </div>
  );
}
