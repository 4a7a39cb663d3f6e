/** A tiled page that can be moved, zoomed and turned. What is drawn over it is React's. */

import type { Extent } from "ol/extent";
import { defaults as interactions } from "ol/interaction/defaults";
import DragBox from "ol/interaction/DragBox";
import DragPan from "ol/interaction/DragPan";
import TileLayer from "ol/layer/Tile";
import OlMap from "ol/Map";
import View from "ol/View";

import type { Sheet } from "../api/types";
import type { PagePoint } from "../projects/types";
import { extentOf, SHEET, tilesOf } from "../viewer/tiles";

/** From a page's pixels to the screen's, in the order of SVG's matrix(). */
export type ToScreen = [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Listeners {
  moved: (toScreen: ToScreen) => void;
  clicked: (point: PagePoint) => void;
  /** Whether a drag with the mouse draws a box. Otherwise it moves the view. */
  drawsBoxes: () => boolean;
  boxed: (from: PagePoint, to: PagePoint) => void;
}

// The wider one, at the bottom, keeps the page clear of the zoom buttons.
const MARGINS_PX = [28, 28, 52, 28];
const FAR_PX = 10_000;

export class PageMap {
  private readonly view = new View({
    projection: SHEET,
    minResolution: 1 / 8,
    maxResolution: 256,
    constrainRotation: false,
  });
  private readonly map: OlMap;
  private readonly extent: Extent;

  constructor(target: HTMLElement, sheet: Sheet, listeners: Listeners) {
    this.extent = extentOf(sheet);
    const box = new DragBox({
      className: "drawn-box",
      condition: ({ originalEvent: event }) =>
        listeners.drawsBoxes() && !event.shiftKey && "pointerType" in event && event.pointerType === "mouse",
    });
    box.on("boxend", () => {
      const [left, bottom, right, top] = box.getGeometry().getExtent();
      listeners.boxed([left!, -top!], [right!, -bottom!]);
    });
    const usual = {
      onFocusOnly: false,
      altShiftDragRotate: false,
      pinchRotate: false,
      doubleClickZoom: false,
    };
    this.map = new OlMap({
      target,
      view: this.view,
      layers: [new TileLayer({ source: tilesOf(sheet), extent: this.extent, preload: 2 })],
      controls: [],
      interactions: interactions({ ...usual, shiftDragZoom: false, dragPan: false }).extend([
        new DragPan({ condition: () => true }),
        box,
      ]),
    });
    this.map.on("click", ({ coordinate: [x, y] }) => listeners.clicked([x!, -y!]));
    this.map.on("change:size", () => this.fit());
    this.map.on("postrender", () => {
      const at = (x: number, y: number) => this.map.getPixelFromCoordinate([x, -y]) as PagePoint | null;
      const [origin, across, down] = [at(0, 0), at(FAR_PX, 0), at(0, FAR_PX)];
      if (!origin || !across || !down) return;
      const step = ([x, y]: PagePoint): PagePoint => [(x - origin[0]) / FAR_PX, (y - origin[1]) / FAR_PX];
      listeners.moved([...step(across), ...step(down), ...origin]);
    });
  }

  turn(quarterTurns: number) {
    this.view.setRotation((quarterTurns * Math.PI) / 2);
    this.fit();
  }

  fit() {
    this.view.fit(this.extent, { padding: MARGINS_PX });
  }

  zoom(levels: number) {
    this.view.adjustZoom(levels);
  }

  get centre(): PagePoint {
    const [x, y] = this.view.getCenter()!;
    return [x!, -y!];
  }

  dispose() {
    this.map.dispose();
  }
}
