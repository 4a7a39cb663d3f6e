/** The 2D view: the model's shapes over the tiled drawing. */

import {
  boundingExtent,
  containsCoordinate,
  containsExtent,
  createEmpty,
  extend,
  getCenter,
  isEmpty,
} from "ol/extent";
import DragPan from "ol/interaction/DragPan";
import MouseWheelZoom from "ol/interaction/MouseWheelZoom";
import PinchZoom from "ol/interaction/PinchZoom";
import TileLayer from "ol/layer/Tile";
import VectorLayer from "ol/layer/Vector";
import OlMap from "ol/Map";
import VectorSource from "ol/source/Vector";
import type { Style } from "ol/style";
import View from "ol/View";

import type { FloorPoint, Plan, Sheet } from "../api/types";
import { type Kind, kindsIn, type Layer } from "./elements";
import { isDrawn, noteFrame, toFeature } from "./features";
import { gridOf } from "./grid";
import { mapped, type Mark } from "./marks";
import { paint } from "./paint";
import { elementOf, labelStyle } from "./planStyle";
import { fromMap, type MapPoint, pixelsPerMetre, toMap } from "./space";
import type { Stage } from "./stage";
import { extentOf, SHEET, tilesOf } from "./tiles";

// Leaves the plan clear of the controls that float over the top and bottom of the view.
const PADDING_PX = [104, 24, 64, 24];
// On a phone they take three rows.
const NARROW_PADDING_PX = [140, 12, 60, 12];
const narrow = matchMedia("(width <= 720px)");
const padding = () => (narrow.matches ? NARROW_PADDING_PX : PADDING_PX);
const ANIMATION_MS = 200;
// A floor with nothing on it yet opens on the plot of a house.
const BLANK_PLOT: FloorPoint[] = [
  [0, 0],
  [20, 14],
];
// Close enough to judge a door or a wall's end against the drawing.
const CLOSE_UP_PX_PER_M = 45;
// This much of the view, round its middle, is clear of the controls.
const CLEAR_SHARE = 0.75;

export class PlanMap implements Stage {
  readonly target: HTMLElement;
  /** Asked when a drag begins. An editor that takes the drag for itself says no. */
  mayPan = () => true;
  private readonly elements = new VectorSource();
  private readonly drawing = new TileLayer({ preload: 2, className: "sheet-tiles" });
  private readonly grid = new VectorLayer({ updateWhileInteracting: true });
  private readonly model = new VectorLayer({ source: this.elements, updateWhileInteracting: true });
  private readonly labels = new VectorLayer({ source: this.elements, declutter: true });
  private readonly canvas = document.createElement("canvas");
  private readonly view = new View({
    projection: SHEET,
    minResolution: 1 / 16,
    maxResolution: 256,
    enableRotation: false,
  });
  private readonly map: OlMap;
  private plan?: Plan;
  private hidden = new Set<Kind>();
  private marks: Mark[] = [];
  private frameRequest = 0;
  /** Until someone moves the view or edits, it follows the size of its pane. */
  private fitted = true;

  constructor(target: HTMLElement) {
    this.target = target;
    this.map = new OlMap({
      target,
      view: this.view,
      layers: [this.grid, this.drawing, this.model, this.labels],
      controls: [],
      interactions: [new DragPan({ condition: () => this.mayPan() }), new PinchZoom(), new MouseWheelZoom()],
    });
    this.canvas.className = "marks";
    target.append(this.canvas);
    this.model.setStyle((feature) =>
      this.hidden.has(elementOf(feature).properties.kind) ? undefined : (feature.get("styles") as Style[]),
    );
    this.labels.setStyle((feature, resolution) =>
      this.hidden.has(elementOf(feature).properties.kind)
        ? undefined
        : labelStyle(feature, this.plan!, resolution),
    );
    this.map.on("pointerdrag", () => this.hold());
    target.addEventListener("wheel", () => this.hold(), { passive: true });
    this.map.on("change:size", () => void (this.fitted && this.frame(0)));
    this.map.on("postrender", () => this.paintMarks());
  }

  /** Redraws only the elements that are not the very ones shown before. */
  showPlan(plan: Plan) {
    const before = this.plan;
    this.plan = plan;
    if (plan.to_sheet !== before?.to_sheet) {
      this.elements.clear(true);
      this.grid.setSource(new VectorSource({ features: gridOf(plan.to_sheet) }));
    }
    const wanted = new Set(plan.features.filter(isDrawn));
    this.elements.removeFeatures(
      this.elements.getFeatures().filter((shown) => !wanted.delete(elementOf(shown))),
    );
    this.elements.addFeatures([...wanted].map((element) => toFeature(element, plan.to_sheet)));
    this.labels.changed();
    if (!before) this.frame(0);
  }

  showSheet(sheet: Sheet | null) {
    const replaced = Boolean(sheet && this.drawing.getSource());
    this.drawing.setExtent(sheet ? extentOf(sheet) : undefined);
    this.drawing.setSource(sheet && tilesOf(sheet));
    this.grid.setVisible(!sheet);
    if (this.fitted || replaced) this.frame(0);
  }

  showMarks(marks: Mark[]) {
    this.marks = marks;
    this.frameRequest ||= requestAnimationFrame(() => this.paintMarks());
  }

  /** Also writes the labels afresh. */
  hide(layers: readonly Layer[]) {
    this.hidden = kindsIn(layers);
    this.labels.setVisible(!layers.includes("Labels"));
    this.elements.changed();
  }

  /** From the model alone at 0 to the drawing alone at 1. Between, the drawing shows through the walls. */
  fade(towardsDrawing: number) {
    this.drawing.setOpacity(Math.sqrt(towardsDrawing));
    this.model.setOpacity(1 - towardsDrawing ** 1.5);
    this.labels.setOpacity(Math.min(1, 2 * (1 - towardsDrawing)));
  }

  /** Keep the view where it is from now on. */
  hold() {
    this.fitted = false;
  }

  /** Bring some points into view, if they are not. `closely` also makes them large enough to judge. */
  reveal(points: FloorPoint[], closely = false) {
    const toSheet = this.plan?.to_sheet;
    if (!toSheet || !this.view.isDef() || points.length === 0) return;
    const extent = boundingExtent(points.map((point) => toMap(toSheet, point)));
    if (closely) {
      const minResolution = Math.min(pixelsPerMetre(toSheet) / CLOSE_UP_PX_PER_M, this.view.getResolution()!);
      this.hold();
      const [width, height] = this.map.getSize()!;
      const clear = this.view.calculateExtent([width! * CLEAR_SHARE, height! * CLEAR_SHARE]);
      if (minResolution === this.view.getResolution() && containsExtent(clear, extent)) return;
      this.view.fit(extent, { minResolution, padding: padding(), duration: ANIMATION_MS });
    } else if (!containsCoordinate(this.view.calculateExtent(), getCenter(extent))) {
      this.view.animate({ center: getCenter(extent), duration: ANIMATION_MS });
    }
  }

  /** Until the returned function is called. */
  onZoom(listener: () => void): () => void {
    this.view.on("change:resolution", listener);
    return () => this.view.un("change:resolution", listener);
  }

  pointAt(event: MouseEvent): FloorPoint | undefined {
    const place = this.map.getEventCoordinate(event) as MapPoint | null;
    return this.plan && place ? fromMap(this.plan.to_sheet, place) : undefined;
  }

  /** On the screen. */
  get pxPerMetre(): number {
    return this.plan ? pixelsPerMetre(this.plan.to_sheet) / (this.view.getResolution() ?? 1) : 1;
  }

  fit() {
    this.fitted = true;
    this.frame(ANIMATION_MS);
  }

  zoom(steps: number) {
    this.hold();
    this.view.animate({ zoom: (this.view.getZoom() ?? 0) + steps, duration: ANIMATION_MS });
  }

  dispose() {
    cancelAnimationFrame(this.frameRequest);
    this.canvas.remove();
    this.map.dispose();
  }

  private frame(duration: number) {
    const [size, plan] = [this.map.getSize(), this.plan];
    if (!plan || !size?.[0]) return;
    const around = (points: FloorPoint[]) =>
      boundingExtent(points.map((point) => toMap(plan.to_sheet, point)));
    const swings = plan.features.flatMap(({ properties }) =>
      "sweeps" in properties ? properties.sweeps.flat() : [],
    );
    const model = extend(around(swings), this.elements.getExtent() ?? createEmpty());
    const extent = isEmpty(model) ? (this.drawing.getExtent() ?? around(BLANK_PLOT)) : model;
    this.view.fit(extent, { size, duration, padding: padding() });
  }

  private paintMarks() {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
    const [size, plan, pen] = [this.map.getSize(), this.plan, this.canvas.getContext("2d")!];
    if (!plan || !size || !this.map.getPixelFromCoordinate([0, 0])) return;
    const [width, height] = size.map((px) => Math.round(px * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    const toScreen = (point: FloorPoint) =>
      this.map.getPixelFromCoordinate(toMap(plan.to_sheet, point)) as FloorPoint;
    paint(
      pen,
      this.marks.map((mark) => mapped(mark, toScreen)),
      this.pxPerMetre,
    );
    noteFrame(this.target, toScreen);
    this.target.dataset.revision = String(plan.revision);
  }
}
