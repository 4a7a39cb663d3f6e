/** A sheet's tiles as a map source, in the sheet's pixels with y turned up. */

import type { Extent } from "ol/extent";
import Projection from "ol/proj/Projection";
import TileImage from "ol/source/TileImage";
import TileGrid from "ol/tilegrid/TileGrid";

import type { Sheet } from "../api/types";

export const SHEET = new Projection({ code: "sheet", units: "pixels" });

export const extentOf = (sheet: Sheet): Extent => [0, -sheet.height_px, sheet.width_px, 0];

export function tilesOf(sheet: Sheet): TileImage {
  // OpenLayers counts from the coarsest level, and the server from the finest.
  const levelOf = (z: number) => sheet.levels - 1 - z;
  const resolutions = Array.from({ length: sheet.levels }, (_, z) => 2 ** levelOf(z));
  return new TileImage({
    projection: SHEET,
    tileGrid: new TileGrid({ extent: extentOf(sheet), origin: [0, 0], resolutions, tileSize: sheet.tile_px }),
    tileUrlFunction: ([z, column, row]) => `/api/pages/${sheet.page}/tiles/${levelOf(z!)}/${column}/${row}/`,
    // Between two levels take the finer, so that thin lines stay sharp.
    zDirection: -1,
  });
}
