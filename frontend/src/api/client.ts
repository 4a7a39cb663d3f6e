/** Requests to the API, with failures turned into messages that can be shown. */

// Not signed in, timed out, too many requests: the request itself was never judged.
const WORTH_RETRYING = [401, 408, 429];

export type Query = Record<string, number | string>;

export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, body: unknown) {
    super(explain(status, body));
    this.status = status;
  }
}

function explain(status: number, body: unknown): string {
  if (status === 0) return "The server cannot be reached. Check your connection and try again.";
  if (status === 404) return "It may have been deleted, or you may not have access to it.";
  return sentencesIn(body).join(" ") || `The server could not do this (error ${status}). Try again.`;
}

/** A refusal of a nested field is nested as that field is. */
function sentencesIn(body: unknown): string[] {
  if (typeof body === "string") return [body];
  return body && typeof body === "object" ? Object.values(body).flatMap(sentencesIn) : [];
}

export function searchOf(query: Query = {}): string {
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  return search.size ? `?${search.toString()}` : "";
}

export function csrfToken(): string {
  return /(?:^|; )planlift_csrf=([^;]*)/.exec(document.cookie)?.[1] ?? "";
}

export interface Reading {
  as?: "json" | "arraybuffer";
  revision?: number;
  query?: Query;
}

interface Options extends Reading {
  body?: object;
  /** A request that takes longer fails as if the server could not be reached. */
  timeoutMs?: number;
  onSent?: (share: number) => void;
}

/** Uses XMLHttpRequest because fetch cannot report how much of a file has been sent. */
export function request<T>(method: string, path: string, options: Options = {}): Promise<T> {
  const { body, as = "json", revision, query, timeoutMs = 0, onSent } = options;
  return new Promise((resolve, reject) => {
    const http = new XMLHttpRequest();
    http.open(method, `/api/${path}/${searchOf({ ...query, ...(revision && { revision }) })}`);
    http.timeout = timeoutMs;
    http.responseType = as;
    http.setRequestHeader("X-CSRFToken", csrfToken());
    if (onSent) http.upload.onprogress = (event) => onSent(event.loaded / event.total);
    http.onloadend = () => {
      if (http.status === 401)
        location.assign(`/accounts/login/?next=${encodeURIComponent(location.pathname + location.search)}`);
      if (http.status >= 200 && http.status < 300) resolve(http.response as T);
      else void reasonOf(http).then((reason) => reject(new ApiError(http.status, reason)));
    };
    if (body && !(body instanceof FormData)) {
      http.setRequestHeader("Content-Type", "application/json");
      http.send(JSON.stringify(body));
    } else {
      http.send(body);
    }
  });
}

/** A file that is refused has JSON in its place, unless a proxy answered. */
function reasonOf({ response }: XMLHttpRequest): Promise<unknown> {
  if (!(response instanceof ArrayBuffer)) return Promise.resolve(response);
  return new Response(response).json().catch(() => null);
}

/** Whether the server judged a request and said no, so that sending it again cannot help. */
export function isRefusal(error: unknown): error is ApiError {
  if (!(error instanceof ApiError)) return false;
  return error.status >= 400 && error.status < 500 && !WORTH_RETRYING.includes(error.status);
}

/** Whether something that was loaded has since been deleted or closed to this user. */
export function isGone(error: Error | null): boolean {
  return error instanceof ApiError && error.status === 404;
}
