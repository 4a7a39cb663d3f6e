/** The data and sizes that can be typed or chosen, for each kind of element. */

import { type FootprintKind, type Operation, together } from "../../api/operations";
import type { PlanElement } from "../../api/types";
import { area, plainLength } from "../../ui/format";
import { withUnit } from "../../ui/units";
import {
  type Edge,
  FOOTPRINTS,
  idsOf,
  isRoom,
  isWall,
  type Kind,
  KINDS,
  type Of,
  type Opening,
  OPENINGS,
  type Room,
  ROOM_NOUNS,
} from "../../viewer/elements";
import type { Board } from "../Board";
import { saveColumn, useColumns } from "./columns";
import { Choice, Entry, Row, SEVERAL, shared } from "./Entry";
import { Area, areaOf } from "./Overview";
import { PINS_LIST } from "./Suggestions";

const LEAVES = {
  door: { 1: "Single", 2: "Double", 0: "Sliding" },
  window: { 0: "None drawn", 1: "Casement", 2: "Double casement" },
};

const nounsOf = <K extends Kind>(kinds: readonly K[]) =>
  Object.fromEntries(kinds.map((kind) => [kind, KINDS[kind].noun])) as Record<K, string>;
const each = (elements: PlanElement[], make: (id: string) => Operation) =>
  together(idsOf(elements).map(make));

interface TextProps {
  board: Board;
  label: string;
  values: string[];
  save: (text: string, base: number) => Promise<boolean>;
  first?: boolean;
  list?: string;
}

function Text({ label, values, ...rest }: TextProps) {
  const value = shared(values);
  return (
    <Row label={label}>
      <Entry {...rest} value={value ?? ""} placeholder={value === undefined ? SEVERAL : ""} />
    </Row>
  );
}

interface SizeProps {
  board: Board;
  label: string;
  metres: number[];
  imperial: "ft" | "in";
  make: (length: string) => Operation;
  first?: boolean;
}

function Size({ board, label, metres, imperial, make, first }: SizeProps) {
  const mark = board.scene.plan.scale_source === "estimate" ? "≈ " : "";
  const save = (text: string, base: number) =>
    board.edit(make(withUnit(text.replace("≈", ""), imperial)), [], base);
  return (
    <Text
      board={board}
      label={label}
      values={metres.map((m) => mark + plainLength(m))}
      save={save}
      first={first}
    />
  );
}

export function RoomFields({ board, rooms, projectId }: { board: Board; rooms: Room[]; projectId: string }) {
  const { plan } = board.scene;
  const ids = idsOf(rooms);
  // Offices go by their numbers, and the rooms of a house by their names.
  const having = (key: "name" | "number") =>
    plan.features.filter(isRoom).filter(({ properties }) => properties[key]).length;
  const firstKey = having("number") > having("name") ? "number" : "name";
  const { perimeter_m, printed_area_m2 } = rooms[0]!.properties;
  return (
    <>
      <Area label="Net area" area_m2={areaOf(rooms)} scale={plan.scale_source} />
      {rooms.length === 1 && (
        <p className="quiet">
          Perimeter {board.length(perimeter_m)}
          {printed_area_m2 !== null && ` · Printed ${area(printed_area_m2, "user")}`}
        </p>
      )}
      {useColumns(projectId, plan).map((column) => (
        <Text
          key={column.key}
          board={board}
          label={column.label}
          list={column.list}
          first={column.key === firstKey}
          values={rooms.map(({ properties }) => column.read(properties))}
          save={(text, base) => saveColumn(board, ids, column, text, base)}
        />
      ))}
      <Choice
        board={board}
        label="Type"
        values={rooms.map(({ properties }) => properties.room_kind)}
        options={ROOM_NOUNS}
        choose={(kind) => board.edit({ op: "edit_rooms", rooms: ids, kind })}
      />
      <Choice
        board={board}
        label="Shared maps"
        values={rooms.map(({ properties }) => (properties.hidden ? "hidden" : "shown"))}
        options={{ shown: "Shown", hidden: "Hidden" }}
        choose={(choice) => board.edit({ op: "edit_rooms", rooms: ids, hidden: choice === "hidden" })}
      />
      {rooms.some(({ properties }) => properties.hidden) && (
        <p className="quiet">A map that is already shared follows when it is published again.</p>
      )}
    </>
  );
}

export function EdgeFields({ board, edges }: { board: Board; edges: Edge[] }) {
  const [walls, { id, properties }] = [edges.filter(isWall), edges[0]!];
  // A loose end moves, and the end that is built in stays.
  const keep =
    board.scene.edgesAt(properties.start).length === 1 && board.scene.edgesAt(properties.end).length > 1
      ? "end"
      : "start";
  return (
    <>
      {edges.length === 1 && (
        <Size
          board={board}
          label="Length"
          first
          metres={[properties.length_m]}
          imperial="ft"
          make={(length_m) => ({ op: "set_length", wall: id, length_m, keep })}
        />
      )}
      {walls.length > 0 && (
        <Size
          board={board}
          label="Thickness"
          first={edges.length > 1}
          metres={walls.map((wall) => wall.properties.thickness_m)}
          imperial="in"
          make={(thickness_m) => ({ op: "set_thickness", walls: idsOf(walls), thickness_m })}
        />
      )}
    </>
  );
}

export function OpeningFields({ board, openings }: { board: Board; openings: Opening[] }) {
  const [ids, all] = [idsOf(openings), openings.map(({ properties }) => properties)];
  const kind = shared(all.map(({ kind }) => kind));
  const seconds = all.map(({ sweeps, leaves }) => (sweeps.length > leaves ? "yes" : "no"));
  return (
    <>
      <Size
        board={board}
        label="Width"
        first
        metres={all.map(({ width_m }) => width_m)}
        imperial="in"
        make={(width_m) => each(openings, (opening) => ({ op: "resize_opening", opening, width_m }))}
      />
      <Choice
        board={board}
        label="Type"
        values={all.map(({ kind }) => kind)}
        options={nounsOf(OPENINGS)}
        choose={(kind) => board.edit({ op: "retype_opening", openings: ids, kind })}
      />
      {(kind === "door" || kind === "window") && (
        <Choice<string>
          board={board}
          label="Leaves"
          values={all.map(({ leaves }) => String(leaves))}
          options={LEAVES[kind]}
          choose={(leaves) =>
            board.edit({ op: "retype_opening", openings: ids, kind, leaves: Number(leaves) })
          }
        />
      )}
      {kind === "door" && all.every(({ leaves }) => leaves > 0) && (
        <Choice
          board={board}
          label="Second door"
          values={seconds}
          options={{ no: "None", yes: "On the other side" }}
          choose={(choice) =>
            board.edit({ op: "retype_opening", openings: ids, kind, second_door: choice === "yes" })
          }
        />
      )}
    </>
  );
}

export function PinFields({ board, pins }: { board: Board; pins: Of<"pin">[] }) {
  const save = (field: "kind" | "note") => (text: string, base: number) =>
    board.edit(
      each(pins, (pin) => ({ op: "edit_pin", pin, [field]: text })),
      [],
      base,
    );
  return (
    <>
      <Text
        board={board}
        label="Type"
        list={PINS_LIST}
        values={pins.map(({ properties }) => properties.pin_kind)}
        save={save("kind")}
      />
      <Text
        board={board}
        label="Note"
        first
        values={pins.map(({ properties }) => properties.note)}
        save={save("note")}
      />
    </>
  );
}

export function FootprintFields({ board, footprints }: { board: Board; footprints: Of<FootprintKind>[] }) {
  return (
    <Choice
      board={board}
      label="Type"
      values={footprints.map(({ properties }) => properties.kind)}
      options={nounsOf(FOOTPRINTS)}
      choose={(kind) =>
        board.edit(each(footprints, (footprint) => ({ op: "edit_footprint", footprint, kind })))
      }
    />
  );
}
