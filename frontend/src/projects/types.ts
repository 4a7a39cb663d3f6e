/** Uploads as the API sends them. /api/schema/ is the reference. */

import type { Sheet } from "../api/types";

/** In a page's pixels, y down. */
export type PagePoint = [x: number, y: number];

export interface Crop {
  quarter_turns: number;
  /** Clockwise from the top left. Null for the whole page. */
  corners: PagePoint[] | null;
}

export interface Cut {
  crop: Crop;
  join: { crop: Crop; pairs: { first: PagePoint; second: PagePoint }[] } | null;
}

/** A page of a file, or a sheet that was cut from one. */
export interface Page extends Sheet {
  id: string;
  number: number;
  has_thumbnail: boolean;
  tiled: boolean;
  floors: string[];
  proposals: string[];
  cut_from: string | null;
  second: string | null;
  cut: Cut | null;
}

export interface Job {
  id: string;
  kind: "open" | "thumbnails" | "recognise" | "tile";
  page: string | null;
  page_number: number | null;
  floor: string | null;
  state: "waiting" | "running" | "done" | "empty" | "failed";
  stage: string;
  stage_done: number;
  error: string;
  /** It failed, and running it again can help. */
  may_retry: boolean;
}

export interface Upload {
  id: string;
  name: string;
  size_bytes: number;
  imported_floors: number;
  state: Job["state"] | "choosing";
  pages: Page[];
  sheets: Page[];
  jobs: Job[];
}

export interface Alteration {
  what: "wall" | "room";
  how: "added" | "removed" | "changed";
  id: string;
  message: string;
  rings: PagePoint[][];
}

export interface Comparison {
  floor: string;
  revision: number;
  has_edits: boolean;
  scale_source: string;
  doubt: string;
  alterations: Alteration[];
  old_walls: PagePoint[][];
  unplaced: string[];
}
