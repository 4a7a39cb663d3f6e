import type { ReactNode } from "react";

import { CopyButton } from "../sharing/CopyButton";
import { LocalOnly } from "../sharing/LocalOnly";
import { Modal } from "../ui/Modal";

interface Props {
  title: string;
  label: string;
  secret: string;
  onClose: () => void;
  children: ReactNode;
}

/** Shows a link or token that the server keeps no copy of. */
export function SecretDialog({ title, label, secret, onClose, children }: Props) {
  return (
    <Modal title={title} className="secret" isForm onClose={onClose}>
      <form method="dialog">
        <p className="quiet">{children} Copy it now: it is not shown again.</p>
        <textarea aria-label={label} readOnly rows={3} value={secret} onFocus={(e) => e.target.select()} />
        <LocalOnly url={secret} />
        <div className="actions">
          <CopyButton text={secret} label={`Copy ${label.toLowerCase()}`} />
          <button className="button primary">Done</button>
        </div>
      </form>
    </Modal>
  );
}
