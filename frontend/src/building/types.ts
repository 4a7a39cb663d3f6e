/** What the API sends of buildings. docs/using-buildings.md is the reference. */

import type { FloorPoint, Plan, ScaleSource } from "../api/types";

/** Metres in a building's plane, y up. */
export type Spot = FloorPoint;
export type Transform = Plan["to_sheet"];

export interface Level {
  id: string;
  revision: number;
  name: string;
  ordinal: number;
  mezzanine: boolean;
  elevation_m: number;
  elevation_stated: boolean;
  elevation_assumed: boolean;
  height_m: number;
  height_assumed: boolean;
  scale_source: ScaleSource;
  room_count: number;
  to_building: Transform;
  alignment: "anchor" | "automatic" | "by_hand" | "waiting" | "none";
  doubt: string;
}

export interface Georeference {
  latitude: number;
  longitude: number;
  bearing_deg: number;
}

export interface Middle {
  at: Spot;
  latitude: number | null;
  longitude: number | null;
}

export interface Building {
  id: string;
  project: string;
  name: string;
  version: string;
  /** Lowest first. */
  floors: Level[];
  georeference: Georeference | null;
  middle: Middle;
  venue: { street: string; town: string; country: string; language: string };
  base_map: { url: string; credit: string } | null;
}

/** As much as the views need, which is all that a shared map is told. */
export type ShownLevel = Pick<
  Level,
  "id" | "revision" | "name" | "ordinal" | "elevation_m" | "height_m" | "scale_source" | "to_building"
> &
  Partial<Pick<Level, "alignment">>;
export type Shown = Pick<Building, "id" | "project" | "name" | "version"> & { floors: ShownLevel[] };

export interface ListedBuilding {
  id: string;
  name: string;
  floor_count: number;
  area_m2: number;
  scale_estimated: boolean;
}

export interface Room {
  id: string;
  floor: string;
  kind: "room" | "outdoor" | "void";
  number: string;
  name: string;
  use: string;
  department: string;
  capacity: number | null;
  fields: Record<string, string>;
  area_m2: number;
  scale_source: ScaleSource;
}

export interface FoundRoom extends Room {
  floor_name: string;
  building: string;
  building_name: string;
}

export interface Pin {
  id: string;
  floor: string;
  room: string | null;
  kind: string;
  note: string;
  at: Spot;
}

export interface Contents {
  rooms: Room[];
  pins: Pin[];
}

export interface Shaft {
  id: string;
  floor: string;
  kind: "stair" | "lift";
  room: string | null;
  at: Spot;
}

export interface Links {
  shafts: Shaft[];
  links: { lower: string; upper: string }[];
}

export interface Route {
  legs: { floor: string; points: Spot[]; then: "stair" | "lift" | "" }[];
  length_m: number;
}

export interface Exits {
  exits: Record<string, { distance_m: number }>;
  unreachable: string[];
  notice: string;
}

export interface Group {
  name: string;
  rooms: number;
  net_m2: number;
}

export interface AreaReport {
  definitions: { key: string; title: string; meaning: string }[];
  floors: (Record<string, number> & { id: string })[];
  total: Record<string, number>;
  by_use: Group[];
  by_department: Group[];
  scale_estimated: boolean;
}

export interface Table {
  headings: string[];
  rows: (string | number | null)[][];
}

export interface RoomDataPreview {
  key: string;
  matched: number;
  ignored: string[];
  changes: { line: number; room: string; column: string; before: string; after: string }[];
  problems: { line: number; message: string }[];
}

export interface CornerFit {
  georeference: Georeference;
  middle: Middle;
  residual_m: number;
  scale: number;
}
