/** What the API sends. /api/schema/ is the reference. */

import type { Upload } from "../projects/types";
import type { Operation } from "./operations";

export interface Session {
  username: string;
  admin: boolean;
  max_file_bytes: number;
  stages: string[];
}

export interface Project {
  id: string;
  name: string;
  created: string;
  role: "owner" | "editor" | "viewer";
  floor_count: number;
  first_floor: string | null;
}

export interface Sheet {
  page: string;
  width_px: number;
  height_px: number;
  tile_px: number;
  levels: number;
}

export type ScaleSource = "areas" | "dimensions" | "ratio" | "bar" | "user" | "estimate";

export interface Floor {
  id: string;
  name: string;
  project: string;
  building: string;
  revision: number;
  /** Whether a person has ever changed it. */
  edited: boolean;
  checked: boolean;
  scale_source: ScaleSource;
  room_count: number;
  area_m2: number;
  sheet: Sheet | null;
}

/** Metres in a floor's own plane, y up. */
export type FloorPoint = [x: number, y: number];

export interface RoomField {
  id: string;
  name: string;
}

export interface RoomProperties {
  kind: "room";
  room_kind: "room" | "outdoor" | "void";
  name: string;
  number: string;
  use: string;
  department: string;
  capacity: number | null;
  fields: Record<string, string>;
  area_m2: number;
  printed_area_m2: number | null;
  hidden?: true;
  perimeter_m: number;
  label_point: FloorPoint;
  label_radius_m: number;
}

export interface OpeningProperties {
  kind: "door" | "window" | "garage_door" | "passage";
  wall: string;
  /** From jamb to jamb, in its wall's direction. */
  axis: FloorPoint[];
  width_m: number;
  locked: boolean;
  leaves: 0 | 1 | 2;
  /** One ring for each leaf: the hinge, then the arc from shut to open. A second door's come last. */
  sweeps: FloorPoint[][];
}

interface Joining {
  start: string;
  end: string;
  /** From junction to junction. Only an arc has points between them. */
  axis: FloorPoint[];
  length_m: number;
}

export type ElementProperties = { confidence: number } & (
  | RoomProperties
  | OpeningProperties
  | (Joining & { kind: "wall"; thickness_m: number; offset_m: number })
  | (Joining & { kind: "divider" })
  | { kind: "stair" | "column" | "lift" }
  | { kind: "junction" }
  | { kind: "pin"; pin_kind: string; note: string }
);

export type Geometry =
  | { type: "Point"; coordinates: FloorPoint }
  | { type: "LineString"; coordinates: FloorPoint[] }
  | { type: "Polygon"; coordinates: FloorPoint[][] }
  | { type: "MultiPolygon"; coordinates: FloorPoint[][][] };

export interface PlanElement {
  id: string;
  geometry: Geometry;
  properties: ElementProperties;
}

export interface Plan {
  revision: number;
  description: string;
  author: string | null;
  checked: boolean;
  scale_source: ScaleSource;
  to_sheet: [a: number, b: number, c: number, d: number, e: number, f: number];
  features: PlanElement[];
}

/** Its features are those that were added or changed. */
export interface Changes extends Plan {
  since: number;
  removed: string[];
}

export interface Revision {
  number: number;
  description: string;
  author: string | null;
  created: string;
}

export interface ReviewItem {
  key: string;
  kind: string;
  /** Its position in the list, from 1. */
  rank: number;
  place: FloorPoint;
  message: string;
  elements: string[];
  fixes: { label: string; operation: Operation }[];
}

export interface Worklist {
  revision: number;
  items: ReviewItem[];
  dismissed: string[];
}

export type News =
  | { type: "uploads"; uploads: Upload[] }
  | { type: "upload"; id: string; upload: Upload | null }
  | { type: "floor"; id: string; revision?: number }
  | { type: "project" | "building"; id: string };
