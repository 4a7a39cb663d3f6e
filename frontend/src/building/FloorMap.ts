/** One floor from above in its building's metres, over the ghost of another, with a route or marks on it. */

import { buffer, containsExtent, createEmpty, extend, getHeight, getWidth } from "ol/extent";
import Feature, { type FeatureLike } from "ol/Feature";
import { LineString, Point, type SimpleGeometry } from "ol/geom";
import VectorLayer from "ol/layer/Vector";
import Projection from "ol/proj/Projection";
import VectorSource from "ol/source/Vector";
import { Circle, Fill, Stroke, Style, Text } from "ol/style";
import View from "ol/View";

import type { Plan } from "../api/types";
import { isRoom, isWall, SELECTED_COLOUR } from "../viewer/elements";
import { noteFrame } from "../viewer/features";
import { elementOf, labelStyle } from "../viewer/planStyle";
import { distance, least } from "../viewer/vectors";
import { ROUTE_COLOUR } from "./colours";
import { asSheet, featuresOf, FlatStage, PADDING_PX } from "./flat";
import type { Spot, Transform } from "./types";

export const GHOST_COLOUR = "#c92f8d";
const BUILDING = new Projection({ code: "building", units: "m" });
const SNAP_PX = 12;
// A room smaller than a fingertip on the screen, or a walk shorter than a few, is brought closer.
const [LEAST_ROOM_PX, LEAST_WALK_PX] = [44, 160];
// It is then shown with this much round it, to get one's bearings by.
const SURROUNDINGS_M = 6;
// For less magnification than this, the sight of the whole floor is not given up.
const LEAST_GAIN = 1.5;
// A room's label moves down by this much to clear a spot at its middle.
const SPOT_PX = 16;
// About 300 dots an inch.
const PRINT_PIXEL_RATIO = 3;
const GHOST = new Style({ fill: new Fill({ color: `${GHOST_COLOUR}70` }) });
const CHOSEN = new Style({
  fill: new Fill({ color: `${SELECTED_COLOUR}40` }),
  stroke: new Stroke({ color: SELECTED_COLOUR, width: 3 }),
  zIndex: 6,
});
const WALK = [
  new Style({ stroke: new Stroke({ color: "white", width: 8 }) }),
  new Style({ stroke: new Stroke({ color: ROUTE_COLOUR, width: 4 }) }),
];

export interface Overlay {
  lines: Spot[][];
  spots: { at: Spot; text: string; colour: string }[];
  /** A room to keep in view, where there is no line and none is selected. */
  around?: string;
}

export interface Click {
  room: string | null;
  /** Each is at the nearest corner of a wall, if there is one close by. */
  onFloor: Spot;
  onGhost: Spot;
}

export class FloorMap extends FlatStage {
  private readonly floor = new VectorSource();
  private readonly ghost = new VectorSource();
  private readonly overlay = new VectorSource();
  private readonly model = new VectorLayer({ source: this.floor, updateWhileInteracting: true });
  private readonly labels = new VectorLayer({ source: this.floor, declutter: true });
  private readonly visiting: boolean;
  private spots: Overlay["spots"] = [];
  private revealed = "";

  constructor(target: HTMLElement, onClick: (click: Click) => void, { visiting = false, printed = false }) {
    super(
      target,
      new View({ projection: BUILDING, minResolution: 0.002, maxResolution: 20, enableRotation: false }),
    );
    this.visiting = visiting;
    if (printed) this.map.setPixelRatio(PRINT_PIXEL_RATIO);
    const ghost = new VectorLayer({ source: this.ghost, style: GHOST });
    this.map.setLayers([this.model, ghost, this.labels, new VectorLayer({ source: this.overlay })]);
    this.map.on("click", ({ coordinate }) =>
      onClick({
        room: this.floor.getFeaturesAtCoordinate(coordinate).map(elementOf).find(isRoom)?.id ?? null,
        onFloor: this.snapped(this.floor, coordinate as Spot),
        onGhost: this.snapped(this.ghost, coordinate as Spot),
      }),
    );
    this.map.on("postrender", () => noteFrame(target, (at) => this.map.getPixelFromCoordinate(at)));
  }

  showFloor(plan: Plan, transform: Transform) {
    const placed = { ...plan, to_sheet: asSheet(transform) };
    this.labels.setStyle((feature, resolution) => {
      const style = labelStyle(feature, placed, resolution, this.visiting);
      const middle = (style?.getGeometry() as Point | null)?.getCoordinates() as Spot | undefined;
      if (middle && this.spots.some(({ at }) => distance(at, middle) < SPOT_PX * resolution)) {
        style!.getText()!.setTextBaseline("top");
        style!.getText()!.setOffsetY(SPOT_PX);
      }
      return style;
    });
    this.fill(this.floor, featuresOf(plan, transform));
  }

  showGhost(plan?: Plan, transform?: Transform) {
    this.fill(this.ghost, plan && transform ? featuresOf(plan, transform, ["wall", "column"]) : []);
  }

  paint(colours: Map<string, string>, selected: string | null) {
    const fills = new Map(
      [...new Set(colours.values())].map((color) => [
        color,
        new Style({ fill: new Fill({ color }), zIndex: 0 }),
      ]),
    );
    this.model.setStyle((feature: FeatureLike) => {
      const { id } = elementOf(feature);
      const styles = colours.has(id) ? [fills.get(colours.get(id)!)!] : (feature.get("styles") as Style[]);
      return id === selected ? [...styles, CHOSEN] : styles;
    });
  }

  showOverlay({ lines, spots }: Overlay) {
    this.overlay.clear();
    if (spots.length + this.spots.length > 0) this.labels.changed();
    this.spots = spots;
    for (const line of lines) this.draw(new LineString(line), WALK);
    for (const { at, text, colour } of spots) {
      const [fill, stroke] = [new Fill({ color: colour }), new Stroke({ color: "white", width: 3 })];
      const lettering = new Text({
        text,
        fill: new Fill({ color: "white" }),
        backgroundFill: fill,
        padding: [3, 4, 1, 5],
        offsetY: -22,
        font: '600 12px "Inter Variable", sans-serif',
      });
      this.draw(new Point(at), [
        new Style({ image: new Circle({ radius: 7, fill, stroke }), text: lettering, zIndex: 1 }),
      ]);
    }
  }

  /** Brings the overlay's walk, or else a room, into view. Once for each, so that panning is not undone. */
  reveal(room?: string) {
    const walks = this.overlay.getFeatures().filter((each) => each.getGeometry() instanceof LineString);
    const subjects = walks.length
      ? walks
      : this.floor.getFeatures().filter((each) => elementOf(each).id === room);
    const extent = subjects.reduce(
      (whole, each) => extend(whole, each.getGeometry()!.getExtent()),
      createEmpty(),
    );
    if (String(extent) === this.revealed) return;
    this.revealed = String(extent);
    // A panel may have opened with the choice.
    this.map.updateSize();
    if (subjects.length === 0 || !this.view.isDef()) return;
    const spanPx = Math.max(getWidth(extent), getHeight(extent)) / this.view.getResolution()!;
    const isClear = spanPx >= (walks.length ? LEAST_WALK_PX : LEAST_ROOM_PX);
    if (isClear && containsExtent(this.view.calculateExtent(), extent)) return;
    const near = buffer(extent, SURROUNDINGS_M);
    this.fit();
    if (this.view.getResolutionForExtent(near) * LEAST_GAIN > this.view.getResolution()!) return;
    this.fitted = false;
    this.view.fit(near, { padding: PADDING_PX });
  }

  protected extent() {
    return [this.floor, this.ghost].reduce(
      (whole, each) => extend(whole, each.getExtent() ?? createEmpty()),
      createEmpty(),
    );
  }

  private draw(geometry: SimpleGeometry, styles: Style[]) {
    const feature = new Feature(geometry);
    feature.setStyle(styles);
    this.overlay.addFeature(feature);
  }

  private fill(source: VectorSource, features: Feature[]) {
    source.clear(true);
    source.addFeatures(features);
    if (this.fitted) this.fit();
  }

  private snapped(source: VectorSource, [x, y]: Spot): Spot {
    const reach = SNAP_PX * this.view.getResolution()!;
    const corners = source
      .getFeaturesInExtent([x - reach, y - reach, x + reach, y + reach])
      .filter((feature) => isWall(elementOf(feature)))
      .flatMap((feature) =>
        ((feature.getGeometry() as SimpleGeometry).getCoordinates() as Spot[][][]).flat(2),
      );
    return least(corners, (corner) => distance(corner, [x, y]), reach) ?? [x, y];
  }
}
