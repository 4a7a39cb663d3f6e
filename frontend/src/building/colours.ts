/** Colouring rooms by a value, with the legend that explains it. */

import type { ScaleSource } from "../api/types";
import { area } from "../ui/format";
import { lengthUnit } from "../ui/units";
import { NATURAL } from "../viewer/elements";
import type { Exits, Room } from "./types";
import { roughLength } from "./words";

export interface Colouring {
  title: string;
  colours: Map<string, string>;
  legend: { label: string; colour: string; detail: string }[];
}

export const PLAIN_ROOM = "#b9dad4";
export const ROUTE_COLOUR = "#2447d6";
export const UNCOLOURED: Colouring = { title: "", colours: new Map(), legend: [] };

const PALETTE =
  "#6ea8dc #f2a65a #79c08b #e58a8a #b197d6 #e8d166 #62c4c4 #e5a0cb #b99776 #a9c45f #8792c9".split(" ");
const [OTHER, NOT_SET, CUT_OFF] = ["#9aa7ad", "#e3e7e9", "#d1453b"];
const NEAR_TO_FAR = ["#fbf3b5", "#b5e0a4", "#62c1b5", "#4693c4", "#5b5aa8"];
const BANDS = [2, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 500, 1000];

const isInside = (room: Room) => room.kind === "room";
const summed = (rooms: Room[]) => rooms.reduce((sum, room) => sum + room.area_m2, 0);

function colouring(title: string, groups: [string, string, Room[]][], detail: (rooms: Room[]) => string) {
  const used = groups.filter(([, , rooms]) => rooms.length > 0);
  return {
    title,
    colours: new Map(used.flatMap(([, colour, rooms]) => rooms.map(({ id }) => [id, colour] as const))),
    legend: used.map(([label, colour, rooms]) => ({ label, colour, detail: detail(rooms) })),
  };
}

/** The largest groups get a colour each. Spellings that differ in case or accents are one value. */
export function byValue(all: Room[], field: "use" | "department", scale: ScaleSource): Colouring {
  const folded = (room: Room) =>
    room[field]
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase()
      .trim();
  const groups = Map.groupBy(all.filter(isInside), folded);
  const unset = groups.get("") ?? [];
  groups.delete("");
  const ranked = [...groups.values()].sort(
    (a, b) => summed(b) - summed(a) || NATURAL.compare(a[0]![field], b[0]![field]),
  );
  return colouring(
    field === "use" ? "Use" : "Department",
    [
      ...PALETTE.map((colour, i): [string, string, Room[]] => [
        ranked[i]?.[0]![field] ?? "",
        colour,
        ranked[i] ?? [],
      ]),
      ["Others", OTHER, ranked.slice(PALETTE.length).flat()],
      ["Not set", NOT_SET, unset],
    ],
    (rooms) => area(summed(rooms), scale),
  );
}

export function byExit(all: Room[], { exits }: Exits, scale: ScaleSource): Colouring {
  const { unit_m } = lengthUnit();
  const farthest_m = Object.values(exits).reduce((most, exit) => Math.max(most, exit.distance_m), 0);
  const band_m =
    unit_m * (BANDS.find((band) => band * unit_m * NEAR_TO_FAR.length > farthest_m) ?? farthest_m);
  const bands = Map.groupBy(all.filter(isInside), ({ id }) =>
    Math.floor((exits[id]?.distance_m ?? -1) / band_m),
  );
  const upTo = (band: number) => `Under ${roughLength((band + 1) * band_m, scale)}`;
  return colouring(
    "Walk to the nearest exit",
    [
      ...NEAR_TO_FAR.map((colour, band): [string, string, Room[]] => [
        upTo(band),
        colour,
        bands.get(band) ?? [],
      ]),
      ["No way out", CUT_OFF, bands.get(-1) ?? []],
    ],
    (rooms) => String(rooms.length),
  );
}
