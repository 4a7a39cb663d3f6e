import { ROUTE_COLOUR } from "../../building/colours";
import { toBuilding } from "../../building/flat";
import type { Overlay } from "../../building/FloorMap";
import { useLevelPlan } from "../../building/queries";
import type { ShownLevel } from "../../building/types";
import { isRoom } from "../../viewer/elements";

/** The mark of where a visitor stands, if that is on this floor. */
export function useHere(level: ShownLevel, here: string | null): Overlay {
  const room = useLevelPlan(level)
    .data?.features.filter(isRoom)
    .find(({ id }) => id === here);
  if (!room || room.properties.room_kind === "void") return { lines: [], spots: [] };
  const at = toBuilding(level.to_building, room.properties.label_point);
  return { lines: [], spots: [{ at, text: "You are here", colour: ROUTE_COLOUR }], around: room.id };
}
