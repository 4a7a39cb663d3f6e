/** The parts of the side panel that speak of the whole floor. */

import { Ruler } from "lucide-react";
import { memo, useMemo } from "react";

import type { Plan, ScaleSource } from "../../api/types";
import { area, count } from "../../ui/format";
import { idsOf, is, isRoom, type Kind, KINDS, nameOf, type Room, roomsOf } from "../../viewer/elements";
import type { Board } from "../Board";

const SCALE_NOTES: Record<ScaleSource, string> = {
  estimate: "The scale is an estimate, so every length and area is approximate.",
  areas: "The scale comes from the room areas printed on the drawing.",
  dimensions: "The scale comes from the dimensions printed on the drawing.",
  ratio: "The scale comes from the ratio stated on the drawing.",
  bar: "The scale comes from the drawing's scale bar.",
  user: "The scale was set from a known length.",
};

const indoors = (plan: Plan) =>
  plan.features.filter(isRoom).filter(({ properties }) => properties.room_kind === "room");

export const areaOf = (rooms: Room[]) => rooms.reduce((sum, { properties }) => sum + properties.area_m2, 0);

export function Area({ label, area_m2, scale }: { label: string; area_m2: number; scale: ScaleSource }) {
  return (
    <div className="figure">
      <span className="quiet">{label}</span>
      <p>
        <strong>{area(area_m2, scale)}</strong>
        {scale === "estimate" && <span className="badge">Estimated</span>}
      </p>
    </div>
  );
}

export function WholeFloor({ plan }: { plan: Plan }) {
  return (
    <section className="headline" aria-label="Floor">
      <h2>Whole floor</h2>
      <Area label="Net room area" area_m2={areaOf(indoors(plan))} scale={plan.scale_source} />
    </section>
  );
}

export function RoomList({ board }: { board: Board }) {
  const { plan } = board.scene;
  const rooms = useMemo(() => roomsOf(plan), [plan]);
  const selected = new Set(board.state.get().selected);
  return (
    <section className="rooms" aria-label="Rooms">
      <h3>{count(indoors(plan).length, "room")}</h3>
      {rooms.length === 0 && <p className="quiet">A room appears as soon as walls enclose it.</p>}
      <ul>
        {rooms.map((room) => (
          <RoomLine
            key={room.id}
            board={board}
            room={room}
            size={area(room.properties.area_m2, plan.scale_source)}
            chosen={selected.has(room.id)}
          />
        ))}
      </ul>
    </section>
  );
}

const RoomLine = memo(function RoomLine({
  board,
  room,
  size,
  chosen,
}: {
  board: Board;
  room: Room;
  size: string;
  chosen: boolean;
}) {
  return (
    <li>
      <button
        aria-pressed={chosen}
        onClick={(event) => {
          board.pick(room.id, event.shiftKey || chosen);
          board.reveal([room.id]);
        }}
      >
        <span>
          {nameOf(room)}
          {room.properties.hidden && <span className="quiet"> · Hidden</span>}
        </span>
        <span className="quiet">{size}</span>
      </button>
    </li>
  );
});

export function Legend({ board }: { board: Board }) {
  const found = (Object.keys(KINDS) as Kind[])
    .filter((kind) => kind !== "room" && kind !== "junction")
    .map((kind) => ({ kind, ids: idsOf(board.scene.elements.filter(is(kind))) }))
    .filter(({ ids }) => ids.length > 0);
  return (
    <ul className="legend" aria-label="Legend">
      {found.map(({ kind, ids }) => (
        <li key={kind}>
          <button title="Select them all" onClick={() => board.select(ids)}>
            <span style={{ background: KINDS[kind].colour }} />
            {count(ids.length, KINDS[kind].noun.toLowerCase())}
          </button>
        </li>
      ))}
    </ul>
  );
}

export function ScaleNote({ board }: { board: Board }) {
  const scale = board.scene.plan.scale_source;
  return (
    <p className="quiet scale-note">
      <Ruler />
      <span>
        {SCALE_NOTES[scale]}{" "}
        {board.mayEdit && (
          <button className="link" title="Set or check the scale (K)" onClick={() => board.take("scale")}>
            {scale === "estimate" ? "Set it" : "Check it"}
          </button>
        )}
      </span>
    </p>
  );
}
