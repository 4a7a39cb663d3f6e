/** The building on the Earth, to be dragged and turned. Tiles are fetched only while a base map is shown. */

import { buffer, getWidth } from "ol/extent";
import Feature from "ol/Feature";
import { type Geometry, LineString, Point } from "ol/geom";
import PointerInteraction from "ol/interaction/Pointer";
import Graticule from "ol/layer/Graticule";
import TileLayer from "ol/layer/Tile";
import VectorLayer from "ol/layer/Vector";
import { fromLonLat, toLonLat } from "ol/proj";
import VectorSource from "ol/source/Vector";
import XYZ from "ol/source/XYZ";
import { Circle, Fill, Stroke, Style, Text } from "ol/style";
import View from "ol/View";

import type { Plan } from "../../api/types";
import { KINDS, SELECTED_COLOUR } from "../../viewer/elements";
import { moved } from "../../viewer/features";
import { elementOf } from "../../viewer/planStyle";
import { distance, minus, plus } from "../../viewer/vectors";
import { featuresOf, FlatStage } from "../flat";
import type { Georeference, Spot, Transform } from "../types";

const RADIAN = Math.PI / 180;
const GRIP_PX = 22;
const LAST_TILE_ZOOM = 19;
// Web maps end here.
const POLAR_DEG = 85;
const INTERVALS = [10, 1, 0.1, 0.01, 0.001, 0.0001, 0.00001].flatMap((step) => [5 * step, 2 * step, step]);
const FONT = '12px "Inter Variable", sans-serif';

const WALL = new Style({ fill: new Fill({ color: KINDS.wall.colour }), zIndex: 1 });
const ROOM = new Style({ fill: new Fill({ color: `${KINDS.room.colour}b0` }) });
const HALO = new Stroke({ color: "white", width: 3 });
const ACCENT = new Fill({ color: SELECTED_COLOUR });
const ARM = new Style({
  stroke: new Stroke({ color: SELECTED_COLOUR, width: 2, lineDash: [5, 5] }),
  zIndex: 2,
});
const grip = (text: string, radius: number) =>
  new Style({
    image: new Circle({ radius, fill: ACCENT, stroke: HALO }),
    text: new Text({ text, font: `600 ${FONT}`, offsetY: -20, stroke: HALO }),
    zIndex: 3,
  });
const [MIDDLE, TURN] = [grip("", 6), grip("Turn", 10)];
const degrees = (value: number) => `${Number(value.toFixed(5))}°`;

export class EarthMap extends FlatStage {
  private readonly source = new VectorSource();
  private readonly tiles = new TileLayer();
  private readonly grid = new Graticule({
    intervals: INTERVALS,
    targetSize: 180,
    showLabels: true,
    wrapX: false,
    lonLabelFormatter: degrees,
    latLabelFormatter: degrees,
    lonLabelStyle: new Text({ font: FONT, textBaseline: "bottom", stroke: HALO }),
    latLabelStyle: new Text({ font: FONT, textAlign: "end", stroke: HALO }),
    strokeStyle: new Stroke({ color: "#d5dcdf", width: 1 }),
  });
  private shapes: [Geometry, Style][] = [];
  private reach_m = 10;
  /** Of the building's middle. */
  private place: Georeference = { latitude: 0, longitude: 0, bearing_deg: 0 };
  private drag?: (to: Spot) => Georeference;

  constructor(target: HTMLElement, onMove?: (place: Georeference) => void) {
    super(target, new View({ center: [0, 0], zoom: 2, maxZoom: 24, enableRotation: false }));
    this.map.setLayers([
      this.tiles,
      this.grid,
      new VectorLayer({ source: this.source, updateWhileInteracting: true }),
    ]);
    this.map.on("postrender", () => {
      target.dataset.grips = JSON.stringify(this.grips().map((at) => this.map.getPixelFromCoordinate(at)));
    });
    if (!onMove) return;
    const dragging = new PointerInteraction({
      handleDownEvent: ({ coordinate }) => Boolean((this.drag = this.dragFrom(coordinate as Spot))),
      handleDragEvent: ({ coordinate }) => onMove(this.drag!(coordinate as Spot)),
      handleUpEvent: () => Boolean((this.drag = undefined)),
      handleMoveEvent: ({ coordinate }) =>
        void (target.style.cursor = this.dragFrom(coordinate as Spot) ? "move" : ""),
    });
    this.map.addInteraction(dragging);
  }

  /** Where the middle of the view is. */
  get centre() {
    const [longitude, latitude] = toLonLat(this.view.getCenter()!) as Spot;
    return { latitude, longitude };
  }

  showFloor(plan: Plan, transform: Transform, middle: Spot) {
    this.shapes = featuresOf(plan, transform, ["room", "wall"]).map((feature) => [
      moved(feature.getGeometry()!, (at) => minus(at, middle)),
      elementOf(feature).properties.kind === "wall" ? WALL : ROOM,
    ]);
    this.reach_m = 1.2 * this.shapes.reduce((most, [shape]) => Math.max(most, shape.getExtent()[3]!), 5);
    this.showPlace(this.place);
  }

  showPlace(place: Georeference) {
    const before = this.grips()[0];
    this.place = { ...place, latitude: Math.max(-POLAR_DEG, Math.min(POLAR_DEG, place.latitude)) };
    const [middle, turn] = this.grips();
    const drawn: [Geometry, Style][] = [
      ...this.shapes.map(([shape, style]): [Geometry, Style] => [moved(shape.clone(), this.toMap()), style]),
      [new LineString([middle, turn]), ARM],
      [new Point(middle), MIDDLE],
      [new Point(turn), TURN],
    ];
    this.source.clear(true);
    this.source.addFeatures(
      drawn.map(([geometry, style]) => {
        const feature = new Feature(geometry);
        feature.setStyle(style);
        return feature;
      }),
    );
    if (!this.drag && (this.fitted || distance(before, middle) > this.reach_m)) this.fit();
  }

  showBaseMap(url?: string) {
    this.tiles.setSource(url ? new XYZ({ url, maxZoom: LAST_TILE_ZOOM, referrerPolicy: "origin" }) : null);
    this.grid.setVisible(!url);
  }

  protected extent() {
    const extent = this.source.getExtent();
    return extent && buffer(extent, getWidth(extent) / 6);
  }

  /** From metres about the building's middle. The map stretches them by its scale at that latitude. */
  private toMap(): (point: Spot) => Spot {
    const { latitude, longitude, bearing_deg } = this.place;
    const [centre, stretch] = [fromLonLat([longitude, latitude]) as Spot, 1 / Math.cos(latitude * RADIAN)];
    const [cos, sin] = [stretch * Math.cos(bearing_deg * RADIAN), stretch * Math.sin(bearing_deg * RADIAN)];
    return ([x, y]) => plus(centre, [cos * x + sin * y, cos * y - sin * x]);
  }

  private grips(): [Spot, Spot] {
    return [this.toMap()([0, 0]), this.toMap()([0, this.reach_m])];
  }

  private dragFrom(from: Spot): ((to: Spot) => Georeference) | undefined {
    const [{ place }, [middle, turn], reach] = [this, this.grips(), GRIP_PX * this.view.getResolution()!];
    if (distance(from, turn) < Math.min(reach, distance(from, middle)) && distance(middle, turn) > reach)
      return (to) => ({ ...place, bearing_deg: (Math.atan2(...minus(to, middle)) / RADIAN + 360) % 360 });
    if (distance(from, middle) > reach && this.source.getFeaturesAtCoordinate(from).length === 0) return;
    return (to) => {
      const [longitude, latitude] = toLonLat(plus(middle, minus(to, from))) as Spot;
      return { ...place, latitude, longitude };
    };
  }
}
