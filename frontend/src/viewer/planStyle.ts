/** How each element looks in 2D. */

import { asArray } from "ol/color";
import { getWidth } from "ol/extent";
import type { FeatureLike } from "ol/Feature";
import { MultiLineString, Point } from "ol/geom";
import { Circle, Fill, Stroke, Style, Text } from "ol/style";

import type { Plan, PlanElement, RoomProperties } from "../api/types";
import { area } from "../ui/format";
import { isRoom, type Kind, KINDS, printedName } from "./elements";
import { pixelsPerMetre, toMap } from "./space";

// Each line of a label is shown once its room has this height for it on the screen, and is wider than its text.
const LINE_HEIGHT_PX = 17;
const LETTER_PX = 7;

const tint = (colour: string, alpha: number) => new Fill({ color: [...asArray(colour).slice(0, 3), alpha] });
const line = (color: string, width: number, lineDash?: number[]) => new Stroke({ color, width, lineDash });

function outlined(kind: Kind, alpha: number, zIndex: number): Style {
  return new Style({ fill: tint(KINDS[kind].colour, alpha), stroke: line(KINDS[kind].colour, 1), zIndex });
}

const STYLES: Record<Exclude<Kind, "junction">, Style> = {
  room: new Style({ fill: tint(KINDS.room.colour, 0.38), zIndex: 0 }),
  stair: outlined("stair", 0.22, 1),
  lift: outlined("lift", 0.22, 1),
  pin: new Style({
    image: new Circle({ radius: 6, fill: tint(KINDS.pin.colour, 1), stroke: line("white", 2) }),
    zIndex: 5,
  }),
  divider: new Style({ stroke: line(KINDS.divider.colour, 1.25, [6, 5]), zIndex: 2 }),
  wall: outlined("wall", 1, 3),
  column: outlined("column", 1, 3),
  passage: outlined("passage", 0.2, 4),
  door: outlined("door", 0.55, 4),
  garage_door: outlined("garage_door", 0.55, 4),
  window: outlined("window", 0.55, 4),
};
const NOT_A_ROOM = new Style({ fill: tint(KINDS.passage.colour, 0.18), zIndex: 0 });
const HIDDEN_ROOM = new Style({ fill: tint(KINDS.divider.colour, 0.35), zIndex: 0 });
const [SWING, CASEMENT] = [line(KINDS.door.colour, 1.25), line(KINDS.window.colour, 1.25)];
const LOCKED = new Style({ fill: tint(KINDS.pin.colour, 0.85), zIndex: 5 });
// Pins are named once a metre is this long on the screen.
const PIN_NAME_PX_PER_M = 25;
// Visitors look for stairs and lifts, so those are named from further off.
const SHAFT_NAME_PX_PER_M = 12;
const FONT = '12px/1.3 "Inter Variable", sans-serif';

export function elementOf(feature: FeatureLike): PlanElement {
  return feature.get("element") as PlanElement;
}

export function elementStyle(element: PlanElement, toSheet: Plan["to_sheet"]): Style[] {
  const { properties } = element;
  if (properties.kind === "junction") return [];
  if (isRoom(element) && element.properties.hidden) return [HIDDEN_ROOM];
  if (isRoom(element) && element.properties.room_kind !== "room") return [NOT_A_ROOM];
  if (!("sweeps" in properties)) return [STYLES[properties.kind]];
  // Leaving out a ring's first point leaves the arc and the open leaf.
  const arcs = properties.sweeps.map((ring) => ring.slice(1).map((point) => toMap(toSheet, point)));
  const stroke = properties.kind === "window" ? CASEMENT : SWING;
  return [
    properties.locked ? LOCKED : STYLES[properties.kind],
    ...(arcs.length ? [new Style({ geometry: new MultiLineString(arcs), stroke, zIndex: 2 })] : []),
  ];
}

function caption(text: string, offsetY: number): Style {
  const lettering = { font: `500 ${FONT}`, fill: tint("#1b272d", 1), stroke: line("white", 4) };
  return new Style({ text: new Text({ text, offsetY, overflow: true, ...lettering }) });
}

/** What someone who looks for a room reads: its number, then its name, word by word if it is too long. */
function signOf({ number, name }: RoomProperties, letters: number) {
  const whole = printedName({ number, name });
  if (whole.length <= letters) return [{ words: whole, weight: 600 }];
  const lines = name.length <= letters ? [name] : name.split(" ");
  const fitting = lines.every((words) => words.length <= letters) ? lines : [];
  return [{ words: number, weight: 600 }, ...fitting.map((words) => ({ words, weight: number ? 450 : 600 }))];
}

export function labelStyle(
  feature: FeatureLike,
  plan: Plan,
  resolution: number,
  asSign = false,
): Style | undefined {
  const element = elementOf(feature);
  const { properties } = element;
  const pxPerMetre = pixelsPerMetre(plan.to_sheet) / resolution;
  if (properties.kind === "pin" && pxPerMetre > PIN_NAME_PX_PER_M) return caption(properties.pin_kind, 17);
  if (
    asSign &&
    (properties.kind === "stair" || properties.kind === "lift") &&
    pxPerMetre > SHAFT_NAME_PX_PER_M
  )
    return caption(KINDS[properties.kind].noun, 0);
  if (!isRoom(element)) return;
  const room = element.properties;

  const heightPx = 2 * room.label_radius_m * pxPerMetre;
  const letters = getWidth(feature.getGeometry()!.getExtent()) / resolution / LETTER_PX - 1;
  const surveyed = [
    { words: room.hidden ? "Hidden" : "", weight: 450 },
    { words: area(room.area_m2, plan.scale_source), weight: 450 },
  ];
  const lines = [...signOf(room, letters), ...(asSign ? [] : surveyed)]
    .filter(({ words }) => words && words.length <= letters)
    .slice(0, Math.floor(heightPx / LINE_HEIGHT_PX - 0.25));
  if (lines.length === 0) return;
  // OpenLayers takes rich text as alternating words and fonts.
  const text = lines.flatMap(({ words, weight }) => ["\n", "", words, `${weight} ${FONT}`]);
  return new Style({
    geometry: new Point(toMap(plan.to_sheet, room.label_point)),
    text: new Text({
      text: text.slice(2),
      fill: new Fill({ color: "#1b272d" }),
      // A plate keeps the label legible over the drawing's own text. Its wide stroke rounds its corners.
      backgroundFill: new Fill({ color: "white" }),
      backgroundStroke: new Stroke({ color: "white", width: 8, lineJoin: "round" }),
      padding: [0, 2, -1, 2],
    }),
  });
}
