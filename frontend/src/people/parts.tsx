/** What the members, tokens and accounts screens share. */

import "./people.css";

import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { isRefusal } from "../api/client";
import { Failure, Waiting } from "../ui/States";

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  failure: string;
  children: (data: T) => ReactNode;
}

/** What was loaded stays through a lost connection, but not through a refusal. */
export function Loaded<T>({ query: { data, error, refetch }, failure, children }: LoadedProps<T>) {
  if (data && !isRefusal(error)) return <main className="page people">{children(data)}</main>;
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
