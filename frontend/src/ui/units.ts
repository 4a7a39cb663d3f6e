/** Whether this browser shows metres or feet. The server always works in metres. */

import { Store } from "./store";

export type Units = "metric" | "imperial";

export const FOOT_M = 0.3048;
export const INCH_M = 0.0254;
const KEY = "planlift.units";

export const units = new Store<Units>("metric");
try {
  if (localStorage.getItem(KEY) === "imperial") units.set("imperial");
  units.subscribe(() => localStorage.setItem(KEY, units.get()));
} catch {
  // A frame in another site may be denied storage. The choice then lasts as long as the page.
}

/** The metre or the foot, whichever is chosen. */
export const lengthUnit = () =>
  units.get() === "metric" ? { sign: "m", unit_m: 1 } : { sign: "ft", unit_m: FOOT_M };

/** A bare number is in metres, or else in the given imperial unit. The server reads the rest. */
export function withUnit(typed: string, imperial: "ft" | "in" = "ft"): string {
  return /^[\d.,\s/]+$/.test(typed) ? `${typed} ${units.get() === "metric" ? "m" : imperial}` : typed;
}
