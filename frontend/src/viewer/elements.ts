/** What the viewer calls elements, and the colours that it gives them. */

import type {
  ElementProperties,
  FloorPoint,
  Geometry,
  Plan,
  PlanElement,
  RoomProperties,
} from "../api/types";

export type Kind = ElementProperties["kind"];
export type Of<K extends Kind> = PlanElement & { properties: { kind: K } };
export type Room = Of<"room">;
export type Wall = Of<"wall">;
export type Edge = Of<"wall" | "divider">;
export type Opening = Of<(typeof OPENINGS)[number]>;

export const OPENINGS = ["door", "window", "garage_door", "passage"] as const;
export const FOOTPRINTS = ["column", "stair", "lift"] as const;

/** What can be switched off together. */
export const LAYERS = {
  Rooms: ["room"],
  Labels: [],
  Walls: ["wall", "junction", "column"],
  "Doors and windows": OPENINGS,
  Dividers: ["divider"],
  "Stairs and lifts": ["stair", "lift"],
  Pins: ["pin"],
} satisfies Record<string, readonly Kind[]>;
export type Layer = keyof typeof LAYERS;

export function kindsIn(layers: readonly Layer[]): Set<Kind> {
  return new Set(layers.flatMap((layer): readonly Kind[] => LAYERS[layer]));
}

export const KINDS: Record<Kind, { noun: string; colour: string }> = {
  room: { noun: "Room", colour: "#a9d3cc" },
  wall: { noun: "Wall", colour: "#27343b" },
  door: { noun: "Door", colour: "#d0802b" },
  window: { noun: "Window", colour: "#3f9bd6" },
  garage_door: { noun: "Garage door", colour: "#96602a" },
  passage: { noun: "Passage", colour: "#a9b4b8" },
  stair: { noun: "Stair", colour: "#8677c2" },
  lift: { noun: "Lift", colour: "#b0619c" },
  column: { noun: "Column", colour: "#4d5f69" },
  divider: { noun: "Divider", colour: "#6b7c84" },
  pin: { noun: "Pin", colour: "#d1453b" },
  junction: { noun: "Junction", colour: "#27343b" },
};
export const SELECTED_COLOUR = "#0b9c8c";

export const ROOM_NOUNS = { room: "Room", outdoor: "Outdoor space", void: "Void" };

/** A test for some kinds of element, which tells TypeScript their properties. */
export function is<K extends Kind>(...kinds: K[]) {
  return (element?: PlanElement): element is Of<K> => kinds.includes(element?.properties.kind as K);
}

export const isRoom = is("room");
export const isWall = is("wall");
export const isEdge = is("wall", "divider");
export const isOpening = is(...OPENINGS);
export const isFootprint = is(...FOOTPRINTS);
export const idsOf = (elements: PlanElement[]) => elements.map(({ id }) => id);

export function ringsOf(geometry: Geometry): FloorPoint[][] {
  if (geometry.type === "MultiPolygon") return geometry.coordinates.flat();
  return geometry.type === "Polygon" ? geometry.coordinates : [];
}

/** The points that say where an element is. */
export function pointsOf({ geometry, properties }: PlanElement): FloorPoint[] {
  if ("axis" in properties) return properties.axis;
  return geometry.type === "Point" ? [geometry.coordinates] : ringsOf(geometry).flat();
}

/** What is written on the drawing for a room, which may be nothing. */
export function printedName({ number, name }: Pick<RoomProperties, "number" | "name">): string {
  return [number, name].filter(Boolean).join(" ");
}

export function nameOf({ properties }: PlanElement): string {
  if (properties.kind !== "room") return KINDS[properties.kind].noun;
  return printedName(properties) || ROOM_NOUNS[properties.room_kind];
}

export const NATURAL = new Intl.Collator(undefined, { numeric: true });

/** Named rooms in order, then the rest from the largest down. Voids and outdoor spaces come last. */
export function roomsOf(plan: Plan): Room[] {
  return plan.features.filter(isRoom).sort(({ properties: a }, { properties: b }) => {
    const [first, second] = [printedName(a), printedName(b)];
    return (
      Number(a.room_kind !== "room") - Number(b.room_kind !== "room") ||
      Number(!first) - Number(!second) ||
      NATURAL.compare(first, second) ||
      b.area_m2 - a.area_m2
    );
  });
}
