/** What the two flat views share: the map that carries them, and a floor's shapes in its building's metres. */

import type { Extent } from "ol/extent";
import type Feature from "ol/Feature";
import DragPan from "ol/interaction/DragPan";
import MouseWheelZoom from "ol/interaction/MouseWheelZoom";
import PinchZoom from "ol/interaction/PinchZoom";
import OlMap from "ol/Map";
import type View from "ol/View";

import type { Plan } from "../api/types";
import { isDrawn, toFeature } from "../viewer/features";
import { fromMap, type MapPoint, toMap } from "../viewer/space";
import type { Stage } from "../viewer/stage";
import type { Spot, Transform } from "./types";

// Leaves the plan clear of the controls that float over the top and bottom of the view.
export const PADDING_PX = [72, 28, 64, 28];

/** The viewer's transforms turn y down, as on a sheet. */
export const asSheet = ([a, b, c, d, e, f]: Transform): Transform => [a, b, c, -d, -e, -f];
export const toBuilding = (transform: Transform, point: Spot): Spot => toMap(asSheet(transform), point);
export const toFloor = (transform: Transform, spot: Spot) => fromMap(asSheet(transform), spot as MapPoint);

export function featuresOf(plan: Plan, transform: Transform, kinds?: string[]): Feature[] {
  return plan.features
    .filter((element) => isDrawn(element) && (kinds?.includes(element.properties.kind) ?? true))
    .map((element) => toFeature(element, asSheet(transform)));
}

export abstract class FlatStage implements Stage {
  protected readonly map: OlMap;
  protected readonly view: View;
  /** Until someone moves the view, it follows its content and the size of its pane. */
  protected fitted = true;

  constructor(target: HTMLElement, view: View) {
    this.view = view;
    const interactions = [new DragPan(), new PinchZoom(), new MouseWheelZoom()];
    this.map = new OlMap({ target, view, controls: [], interactions });
    this.map.on("pointerdrag", () => void (this.fitted = false));
    target.addEventListener("wheel", () => (this.fitted = false), { passive: true });
    this.map.on("change:size", () => void (this.fitted && this.fit()));
  }

  protected abstract extent(): Extent | null;

  fit() {
    const [size, extent] = [this.map.getSize(), this.extent()];
    this.fitted = true;
    if (size?.[0] && extent?.every(Number.isFinite)) this.view.fit(extent, { size, padding: PADDING_PX });
  }

  zoom(steps: number) {
    this.fitted = false;
    this.view.animate({ zoom: (this.view.getZoom() ?? 0) + steps, duration: 200 });
  }

  dispose() {
    this.map.dispose();
  }
}
