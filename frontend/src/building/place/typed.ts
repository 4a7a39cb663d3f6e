/** A position as it stands in its fields, where it may be half typed. */

import type { Georeference } from "../types";
import { typedFigure } from "../words";

export type Typed = Record<keyof Georeference, string>;

export function written(place: Georeference | null): Typed {
  const figure = (value: number | undefined, digits: number) =>
    value === undefined ? "" : String(Number(value.toFixed(digits)));
  return {
    latitude: figure(place?.latitude, 8),
    longitude: figure(place?.longitude, 8),
    bearing_deg: figure(place?.bearing_deg ?? 0, 3),
  };
}

export function read({ latitude, longitude, bearing_deg }: Typed): Georeference {
  return {
    latitude: typedFigure(latitude, "latitude"),
    longitude: typedFigure(longitude, "longitude"),
    bearing_deg: typedFigure(bearing_deg || "0", "bearing"),
  };
}

export function readable(typed: Typed): Georeference | undefined {
  try {
    return read(typed);
  } catch {
    return undefined;
  }
}
