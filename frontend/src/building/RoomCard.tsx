import { MapPin, X } from "lucide-react";
import { Fragment, type ReactNode } from "react";

import { area } from "../ui/format";
import type { Pin, Room, Shown } from "./types";
import type { Where } from "./where";
import { floorName, titleOf } from "./words";

interface Props {
  building: Shown;
  room: Room;
  pins: Pin[];
  where: Where;
  /** More that can be done with the room. */
  children: ReactNode;
}

export function RoomCard({ building, room, pins, where, children }: Props) {
  const facts = [
    ["Floor", floorName(building, room.floor)],
    ["Net area", area(room.area_m2, room.scale_source)],
    ["Use", room.use],
    ["Department", room.department],
    ["Capacity", String(room.capacity ?? "")],
    ...Object.entries(room.fields),
  ].filter(([, value]) => value);
  const route = (end: "from" | "to") => where.go({ tab: "routes", [end]: room.id, room: null });
  return (
    <section aria-label="Selected room" className="chosen-room">
      <header>
        <h2>{titleOf(room)}</h2>
        <button
          className="button icon"
          aria-label="Clear the selection"
          onClick={() => where.go({ room: null })}
        >
          <X />
        </button>
      </header>
      <dl>
        {facts.map(([name, value], index) => (
          <Fragment key={index}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
      {pins
        .filter((pin) => pin.room === room.id)
        .map(({ id, kind, note }) => (
          <p key={id} className="with-icon">
            <MapPin /> {kind} <span className="quiet">{note}</span>
          </p>
        ))}
      <div className="doings">
        <button className="button small" onClick={() => route("from")}>
          Route from
        </button>
        <button className="button small" onClick={() => route("to")}>
          Route to
        </button>
        {children}
      </div>
    </section>
  );
}
