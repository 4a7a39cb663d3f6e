/** The route that the address asks for, and how it is drawn on a floor. */

import { ROUTE_COLOUR } from "./colours";
import type { Overlay } from "./FloorMap";
import { useDerived } from "./queries";
import type { Route, Shown, ShownLevel } from "./types";
import type { Where } from "./where";
import { floorName } from "./words";

export const MEANS = { stair: "Stairs", lift: "Lift", "": "" };

/** Whether the route only passes this floor, staying on its stairs or in its lift. */
export const passes = ({ points, then }: Route["legs"][number], index: number, legs: Route["legs"]) =>
  points.length < 2 && then !== "" && then === legs[index - 1]?.then;

export function routeOverlay(building: Shown, level: ShownLevel, route?: Route): Overlay {
  const legs = route?.legs ?? [];
  const spots = legs.flatMap(({ floor, points, then }, index) => {
    if (floor !== level.id) return [];
    const next = legs.find((leg, later) => later > index && !passes(leg, later, legs));
    const last = next ? `${MEANS[then]} to ${floorName(building, next.floor)}` : "End";
    return [
      { at: points[0]!, text: index === 0 ? "Start" : "", colour: ROUTE_COLOUR },
      { at: points.at(-1)!, text: last, colour: ROUTE_COLOUR },
    ];
  });
  return { lines: legs.filter(({ floor }) => floor === level.id).map(({ points }) => points), spots };
}

export function useRoute(building: Shown, { tab, from, to, walking }: Where) {
  const ends =
    tab === "routes" && from && to ? { start: from, ...(to !== "exit" && { end: to }), ...walking } : null;
  return useDerived<Route>(building, "route", ends);
}
