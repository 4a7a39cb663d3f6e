/** What the members, tokens and accounts screens share. */

import "./people.css";

import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useEffect, useId, useRef } from "react";

import { ApiError } from "../api/client";
import { CopyButton } from "../sharing/CopyButton";
import { LocalOnly } from "../sharing/LocalOnly";
import { Failure, Waiting } from "../ui/States";

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  failure: string;
  children: (data: T) => ReactNode;
}

/** What was loaded stays through a lost connection, but not through a refusal. */
export function Loaded<T>({ query: { data, error, refetch }, failure, children }: LoadedProps<T>) {
  const refused = error instanceof ApiError && error.status >= 400 && error.status < 500;
  if (data && !refused) return <main className="page people">{children(data)}</main>;
  return error ? <Failure title={failure} error={error} retry={refetch} /> : <Waiting />;
}

export function Title({ title, about, children }: { title: string; about: ReactNode; children?: ReactNode }) {
  return (
    <div className="page-title">
      <div>
        <h1>{title}</h1>
        <p className="quiet">{about}</p>
      </div>
      {children}
    </div>
  );
}

interface RowProps {
  name: string;
  icon?: ReactNode;
  tags?: (string | false)[];
  detail: string;
  faded?: boolean;
  children?: ReactNode;
}

export function Row({ name, icon, tags = [], detail, faded, children }: RowProps) {
  return (
    <li className="row" aria-label={name} data-faded={faded}>
      <span className="avatar" aria-hidden>
        {icon ?? [...name][0]?.toUpperCase()}
      </span>
      <div className="row-body">
        <div className="row-name">
          <strong>{name}</strong>
          {tags.map(
            (tag) =>
              tag && (
                <span key={tag} className="tag">
                  {tag}
                </span>
              ),
          )}
        </div>
        <p className="quiet">{detail}</p>
      </div>
      {children}
    </li>
  );
}

interface ChoiceProps {
  label: string;
  name: string;
  initial?: string;
  options: [value: string, words: string][];
}

export function Choice({ label, name, initial, options }: ChoiceProps) {
  return (
    <label className="field">
      {label}
      <select name={name} defaultValue={initial} required>
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

interface SecretProps {
  title: string;
  label: string;
  secret: string;
  onClose: () => void;
  children: ReactNode;
}

/** Shows a link or token that the server keeps no copy of. */
export function SecretDialog({ title, label, secret, onClose, children }: SecretProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} className="secret" onClose={onClose} aria-labelledby={titleId}>
      <form method="dialog">
        <h2 id={titleId}>{title}</h2>
        <p className="quiet">{children} Copy it now: it is not shown again.</p>
        <textarea aria-label={label} readOnly rows={3} value={secret} onFocus={(e) => e.target.select()} />
        <LocalOnly url={secret} />
        <div className="actions">
          <CopyButton text={secret} label={`Copy ${label.toLowerCase()}`} />
          <button className="button primary">Done</button>
        </div>
      </form>
    </dialog>
  );
}
