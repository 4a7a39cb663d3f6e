import { useState } from "react";

import { count } from "../ui/format";
import { Notice } from "../ui/States";
import { Directions, type DirectionsProps } from "./Directions";
import { waitingIn } from "./queries";
import type { Exits } from "./types";
import { floorName, titleOf } from "./words";

const LISTED = 8;

interface Props extends DirectionsProps {
  exits: { data?: Exits; error: Error | null };
}

export function RoutePanel({ building, where, rooms, route, exits: { data: exits, error } }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const cutOff = new Set(exits?.unreachable);
  const unreachable = rooms.filter(({ id, kind }) => cutOff.has(id) && kind === "room");

  return (
    <>
      <Directions building={building} where={where} rooms={rooms} route={route} />
      <section aria-label="Exits">
        <h2>Nearest exits</h2>
        <label className="option">
          <input
            type="checkbox"
            checked={where.colour === "exit"}
            onChange={({ target }) => where.go({ colour: target.checked ? "exit" : null })}
          />
          Colour rooms by their walk to an exit
        </label>
        {waitingIn(building).length > 0 ? (
          <p className="heed">
            Exits are shown once the floors are aligned. That happens when an editor opens this building.
          </p>
        ) : (
          <Notice error={error} />
        )}
        {exits && <p className="quiet">{exits.notice}</p>}
        {exits && Object.keys(exits.exits).length === 0 && (
          <p className="heed">
            No exit was found. An exit is a door in an outer wall, on the ground floor or below.
          </p>
        )}
        {exits && (
          <h3>
            {unreachable.length
              ? `${count(unreachable.length, "room")} cannot be reached`
              : "Every room can be reached"}
          </h3>
        )}
        {unreachable.length > 0 && (
          <p className="quiet">Look for a missing door, or a stair or lift with no link.</p>
        )}
        <ul className="choices" aria-label="Unreachable rooms">
          {unreachable.slice(0, showsAll ? undefined : LISTED).map((room) => (
            <li key={room.floor + room.id}>
              <button
                aria-pressed={where.room === room.id}
                onClick={() => where.go({ room: room.id, floor: room.floor })}
              >
                <span>{titleOf(room)}</span> <span className="quiet">{floorName(building, room.floor)}</span>
              </button>
            </li>
          ))}
        </ul>
        {unreachable.length > LISTED && !showsAll && (
          <button className="link" onClick={() => setShowsAll(true)}>
            Show all
          </button>
        )}
      </section>
    </>
  );
}
