/** What the building's page shows. It lives in the address, so that a view or a route can be linked to. */

import { useNavigate, useSearchParams } from "react-router";

import type { Building, Shown } from "./types";

export const TABS = { floors: "Floors", areas: "Areas", routes: "Routes", place: "Place" };

type Key =
  | "tab"
  | "view"
  | "floor"
  | "room"
  | "colour"
  | "from"
  | "to"
  | "step_free"
  | "avoid_locked"
  | "here"
  | "sign";
export type Where = ReturnType<typeof useWhere>;

export interface TabProps {
  building: Building;
  mayEdit: boolean;
  where: Where;
}

export function useWhere(building: Shown, usualView: "2d" | "3d" = "3d") {
  const [search] = useSearchParams();
  const navigate = useNavigate();
  const tab = search.get("tab") ?? "";
  return {
    tab: (Object.hasOwn(TABS, tab) ? tab : "floors") as keyof typeof TABS,
    view: (search.get("view") ?? usualView) === "2d" ? "2d" : "3d",
    level: building.floors.find(({ id }) => id === search.get("floor")),
    room: search.get("room"),
    colour: search.get("colour") ?? "",
    from: search.get("from"),
    to: search.get("to"),
    /** On a shared map: the room that a visitor stands in, and whether its printable sign is shown. */
    here: search.get("here"),
    sign: search.has("sign"),
    walking: { step_free: String(search.has("step_free")), avoid_locked: String(search.has("avoid_locked")) },
    /** An empty value goes back to the default. */
    go(changes: Partial<Record<Key, string | null>>) {
      const next = Object.entries({
        ...Object.fromEntries(new URLSearchParams(location.search)),
        ...changes,
      });
      const kept = new URLSearchParams(next.filter((pair): pair is [string, string] => Boolean(pair[1])));
      // A shared map's token is the fragment.
      void navigate({ search: kept.toString(), hash: location.hash }, { replace: true });
    },
  };
}
