/** The operations that the editor sends. docs/operations.md is the reference. */

import type { FloorPoint, OpeningProperties, RoomProperties } from "./types";

/** Metres, or text with its unit for the server to read. */
type Length = number | string;
type Ids = readonly string[];

export type OpeningKind = OpeningProperties["kind"];
export type FootprintKind = "column" | "stair" | "lift";

export interface Swing {
  hinge: "start" | "end";
  side: "left" | "right";
}

export type RoomData = Partial<
  Pick<RoomProperties, "name" | "number" | "use" | "department" | "capacity" | "fields"> & {
    kind: RoomProperties["room_kind"];
    hidden: boolean;
  }
>;

interface Stroke {
  id: string;
  start: FloorPoint;
  end: FloorPoint;
}

export type Operation =
  | ({ op: "draw_wall"; thickness_m?: Length; thickness_typed?: boolean } & Stroke)
  | ({ op: "draw_divider" } & Stroke)
  | ({ op: "draw_opening"; kind: OpeningKind; towards: FloorPoint } & Stroke)
  | { op: "move"; ids: Ids; by: FloorPoint }
  | { op: "move_junction"; junction: string; to: FloorPoint }
  | { op: "split_wall"; wall: string; at: FloorPoint; junction: string }
  | { op: "join_walls"; walls: Ids }
  | { op: "bend_wall"; wall: string; through: FloorPoint | null }
  | { op: "set_length"; wall: string; length_m: Length; keep: "start" | "end" }
  | { op: "set_thickness"; walls: Ids; thickness_m: Length }
  | { op: "add_opening"; id: string; wall: string; at: FloorPoint; kind: OpeningKind; swing: Swing }
  | { op: "slide_opening"; opening: string; to: FloorPoint; wall: string }
  | { op: "resize_opening"; opening: string; width_m: Length; keep?: "start" | "end" }
  | { op: "flip_opening"; openings: Ids; flip: "side" | "hinge" }
  | { op: "retype_opening"; openings: Ids; kind: OpeningKind; leaves?: number; second_door?: boolean }
  | { op: "lock_opening"; openings: Ids; locked: boolean }
  | { op: "add_footprint"; id: string; kind: FootprintKind; outline: FloorPoint[] }
  | { op: "edit_footprint"; footprint: string; outline?: FloorPoint[]; kind?: FootprintKind }
  | { op: "add_void"; id: string; outline: FloorPoint[] }
  | { op: "add_pin"; id: string; at: FloorPoint; kind: string }
  | { op: "edit_pin"; pin: string; kind?: string; note?: string }
  | ({ op: "edit_rooms"; rooms: Ids } & RoomData)
  | { op: "merge_rooms"; rooms: Ids }
  | { op: "delete" | "confirm"; ids: Ids }
  | { op: "dismiss"; keys: Ids; dismissed?: boolean }
  | { op: "mark_checked"; checked: boolean }
  | { op: "set_scale"; start: FloorPoint; end: FloorPoint; length_m: Length }
  | { op: "batch"; operations: Operation[]; label?: string };

/** Several operations as one step to undo. */
export function together(operations: Operation[], label?: string): Operation {
  return operations.length === 1 ? operations[0]! : { op: "batch", operations, label };
}
