/** A plan's elements as OpenLayers features. */

import Feature from "ol/Feature";
import GeoJSON from "ol/format/GeoJSON";
import type { Geometry } from "ol/geom";

import type { FloorPoint, Plan, PlanElement } from "../api/types";
import { elementStyle } from "./planStyle";
import { toMap } from "./space";

const GEOJSON = new GeoJSON();

/** A junction shows only under the pointer, and a wall that lies inside others has no shape. */
export function isDrawn({ geometry, properties }: PlanElement): boolean {
  return properties.kind !== "junction" && geometry.coordinates.flat(2).length > 0;
}

export function moved(geometry: Geometry, move: (point: FloorPoint) => FloorPoint): Geometry {
  geometry.applyTransform((flat, output = flat) => {
    for (let i = 0; i < flat.length; i += 2) [output[i], output[i + 1]] = move([flat[i]!, flat[i + 1]!]);
    return output;
  });
  return geometry;
}

export function toFeature(element: PlanElement, toSheet: Plan["to_sheet"]): Feature {
  const geometry = moved(GEOJSON.readGeometry(element.geometry)!, (at) => toMap(toSheet, at));
  const feature = new Feature({ geometry, element, styles: elementStyle(element, toSheet) });
  feature.setId(element.id);
  return feature;
}

/** Lets a script that drives the page find a place: the pixels of the origin, then of a metre along x and y. */
export function noteFrame(target: HTMLElement, toScreen: (point: FloorPoint) => number[]) {
  target.dataset.frame = JSON.stringify([toScreen([0, 0]), toScreen([1, 0]), toScreen([0, 1])]);
}
