import { CircleAlert, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

export function Waiting({ children = "Loading…" }: { children?: ReactNode }) {
  return (
    <div className="state waiting" role="status">
      <LoaderCircle className="spin" />
      <p className="quiet">{children}</p>
    </div>
  );
}

export function Failure({ title, error, retry }: { title: string; error: Error; retry: () => unknown }) {
  return (
    <div className="state" role="alert">
      <CircleAlert />
      <h2>{title}</h2>
      <p className="quiet">{error.message}</p>
      <div className="actions">
        <button className="button" onClick={() => void retry()}>
          Try again
        </button>
        <a className="button" href="/">
          All projects
        </a>
      </div>
    </div>
  );
}

export function Notice({ error }: { error: Error | null }) {
  return (
    error && (
      <p className="notice" role="alert">
        {error.message}
      </p>
    )
  );
}

interface Fetching {
  error: Error | null;
  isFetching: boolean;
  refetch: () => unknown;
}

/** A failure that leaves the rest of its page in use. */
export function Setback({ of: query, verb = "Try again" }: { of: Fetching; verb?: string }) {
  if (!query.error || query.isFetching) return null;
  return (
    <p className="banner" role="alert">
      {query.error.message}{" "}
      <button className="link" onClick={() => void query.refetch()}>
        {verb}
      </button>
    </p>
  );
}

export function Reconnecting({ connected }: { connected: boolean }) {
  return (
    !connected && (
      <p className="toast" role="status">
        <LoaderCircle className="spin" /> Connection lost. Reconnecting…
      </p>
    )
  );
}
