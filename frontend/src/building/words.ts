import type { ScaleSource } from "../api/types";
import { length } from "../ui/format";
import { lengthUnit } from "../ui/units";
import { printedName, ROOM_NOUNS } from "../viewer/elements";
import type { Room, Shown } from "./types";

export const titleOf = (room: Room) => printedName(room) || `Unnamed ${ROOM_NOUNS[room.kind].toLowerCase()}`;

export const floorName = (building: Shown, id: string) =>
  building.floors.find((level) => level.id === id)?.name ?? "";

/** One estimated floor makes every total and route an estimate. */
export function scaleOf(building: Shown): ScaleSource {
  return building.floors.some((level) => level.scale_source === "estimate") ? "estimate" : "user";
}

/** In whole metres or feet. */
export function roughLength(m: number, scale: ScaleSource): string {
  const { unit_m } = lengthUnit();
  return length(Math.round(m / unit_m) * unit_m, scale).replace(/[.,]00(?=\s)|\s0"/, "");
}

/** A figure as people type it, with either decimal mark. Anything else is refused, with the field's name. */
export function typedFigure(typed: FormDataEntryValue | null, name: string): number {
  const text = (typed as string)
    .normalize("NFKC")
    .trim()
    .replace("−", "-")
    .replace(",", ".")
    .replace(/°$/, "");
  if (!/^[+-]?(\d+\.?\d*|\.\d+)$/.test(text))
    throw new Error(`The ${name} must be a plain number, such as 12.5.`);
  return Number(text);
}
