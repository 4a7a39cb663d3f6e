/** Requests of someone with a link. They carry its token in a header, and never a cookie. */

import { ApiError, type Query, type Reading, searchOf } from "../../api/client";
import { refresh } from "../../api/queries";
import type { Source } from "../../building/source";

// Punctuation that followed the link in a message is no part of it.
const TOKEN = /^#([\w-]*)/.exec(location.hash)?.[1] ?? "";
const KEPT_AS = `planlift.link.${TOKEN}`;
export const isFramed = window.top !== window;

/** Where storage is refused, the password is asked for again after a reload. */
function inStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

let key = inStorage((storage) => storage.getItem(KEPT_AS));

export async function ask(name: string, query: Query = {}, more: RequestInit = {}): Promise<Response> {
  const response = await fetch(`/api/shared/${name}/${searchOf(query)}`, {
    headers: { Authorization: `Link ${TOKEN}${key ? `.${key}` : ""}` },
    credentials: "omit",
    ...more,
  }).catch(() => Promise.reject(new ApiError(0, null)));
  if (response.ok) return response;
  // The link may have been revoked or changed, which the whole page must follow.
  if (name !== "map" && name !== "unlock" && [403, 404].includes(response.status)) void refresh("shared");
  throw new ApiError(response.status, await response.json().catch(() => null));
}

export async function unlock(body: FormData) {
  const given = ((await (await ask("unlock", {}, { method: "POST", body })).json()) as { key: string }).key;
  key = given;
  inStorage((storage) => storage.setItem(KEPT_AS, given));
  await refresh("shared");
}

/** Answers what the building's views ask, such as floors/ID/plan, from the publication. */
export const PUBLISHED: Source = {
  visiting: true,
  async read<T>(path: string, { as, query }: Reading = {}) {
    const [kind, id, name] = path.split("/");
    const response = await ask(name!, { ...query, ...(kind === "floors" && { floor: id! }) });
    return (as === "arraybuffer" ? response.arrayBuffer() : response.json()) as Promise<T>;
  },
};

/** This link's address, opening at some place. */
export function addressOf(place: Record<string, string>): string {
  return `${location.origin}${location.pathname}${searchOf(place)}#${TOKEN}`;
}
