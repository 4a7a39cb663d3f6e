/** The selection's data and sizes, each of which can be typed, and what can be done to it. */

import { CopyPlus, X } from "lucide-react";

import { type Operation, together } from "../../api/operations";
import type { PlanElement } from "../../api/types";
import { area, count, plainLength } from "../../ui/format";
import { withUnit } from "../../ui/units";
import {
  type Edge,
  FOOTPRINTS,
  idsOf,
  is,
  isEdge,
  isFootprint,
  isOpening,
  isRoom,
  isWall,
  type Kind,
  KINDS,
  nameOf,
  type Of,
  type Opening,
  OPENINGS,
  type Room,
  ROOM_NOUNS,
} from "../../viewer/elements";
import { actionsOn } from "../actions";
import type { Board } from "../Board";
import { tip } from "../commands";
import { AddField } from "./AddField";
import { saveColumn, useColumns } from "./columns";
import { Choice, Entry, Row, SEVERAL, shared } from "./Entry";
import { Area, areaOf } from "./Overview";
import { PINS_LIST } from "./Suggestions";

const reveal = (section: HTMLElement | null) => void section?.scrollIntoView({ block: "nearest" });
const LEAVES = {
  door: { 1: "Single", 2: "Double", 0: "Sliding" },
  window: { 0: "None drawn", 1: "Casement", 2: "Double casement" },
};

export function Details({
  board,
  selection,
  projectId,
}: {
  board: Board;
  selection: PlanElement[];
  projectId: string;
}) {
  const [first, second] = selection;
  const { confidence } = first!.properties;
  const { gathering } = board.state.get();
  const rooms = selection.every(isRoom) && selection;
  return (
    <section className="headline" aria-label="Selection" ref={reveal}>
      <h2 aria-live="polite">{second ? summaryOf(selection) : nameOf(first!)}</h2>
      <button
        className="button icon"
        aria-label="Clear the selection"
        title="Clear the selection (Esc)"
        onClick={() => board.select([])}
      >
        <X />
      </button>
      {rooms && <RoomFields board={board} rooms={rooms} projectId={projectId} />}
      {selection.every(isEdge) && <EdgeFields board={board} edges={selection} />}
      {selection.every(isOpening) && <OpeningFields board={board} openings={selection} />}
      {selection.every(is("pin")) && <PinFields board={board} pins={selection} />}
      {selection.every(isFootprint) && (
        <Choice
          board={board}
          label="Type"
          values={selection.map(({ properties }) => properties.kind)}
          options={nounsOf(FOOTPRINTS)}
          choose={(kind) =>
            board.edit(each(selection, (footprint) => ({ op: "edit_footprint", footprint, kind })))
          }
        />
      )}
      {!second && !rooms && confidence < 1 && (
        <p className="quiet">Recognised with {Math.round(confidence * 100)}% confidence.</p>
      )}
      <div className="doings">
        {actionsOn(board).map(({ command, label, Icon, run }) => (
          <button key={command} className="button small" title={tip(command, label)} onClick={run}>
            <Icon /> {label}
          </button>
        ))}
        <button
          className="button small"
          title="Each click adds to the selection, as with Shift"
          aria-pressed={gathering}
          onClick={() => board.state.update({ gathering: !gathering })}
        >
          <CopyPlus /> Select more
        </button>
        {rooms && board.mayEdit && <AddField projectId={projectId} />}
      </div>
    </section>
  );
}

function summaryOf(selection: PlanElement[]): string {
  const kinds = Map.groupBy(selection, ({ properties }) => properties.kind);
  return [...kinds]
    .sort(([one], [other]) => one.localeCompare(other))
    .map(([kind, some]) => count(some.length, KINDS[kind].noun.toLowerCase()))
    .join(", ");
}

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

function RoomFields({ board, rooms, projectId }: { board: Board; rooms: Room[]; projectId: string }) {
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

function EdgeFields({ board, edges }: { board: Board; edges: Edge[] }) {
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

function OpeningFields({ board, openings }: { board: Board; openings: Opening[] }) {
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

function PinFields({ board, pins }: { board: Board; pins: Of<"pin">[] }) {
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
