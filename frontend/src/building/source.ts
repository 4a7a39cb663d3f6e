/** Where the views of a building get their data: from its draft, unless a shared map says otherwise. */

import { createContext } from "react";

import { type Reading, request } from "../api/client";

export interface Source {
  read: <T>(path: string, options?: Reading) => Promise<T>;
  /** A visitor is finding their way, so views follow the chosen room and leave out what is for surveys. */
  visiting: boolean;
}

export const SourceContext = createContext<Source>({
  read: (path, options) => request("GET", path, options),
  visiting: false,
});
