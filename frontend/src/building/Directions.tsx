/** Choosing a route's ends and options, and its steps. */

import { ArrowUpDown, X } from "lucide-react";
import type { ReactNode } from "react";

import { Notice } from "../ui/States";
import { distance, pairs } from "../viewer/vectors";
import { RoomSearch } from "./RoomSearch";
import type { Room, Route, Shown } from "./types";
import { MEANS, passes } from "./walk";
import type { Where } from "./where";
import { floorName, roughLength, scaleOf, titleOf } from "./words";

export interface DirectionsProps {
  building: Shown;
  where: Where;
  rooms: Room[];
  route: { data?: Route; error: Error | null; isFetching: boolean };
  knowsLocks?: boolean;
  header?: ReactNode;
}

export function Directions({ building, where, rooms, route, knowsLocks = true, header }: DirectionsProps) {
  const scale = scaleOf(building);

  function end(key: "from" | "to", label: string) {
    const room = rooms.find(({ id }) => id === where[key]);
    return (
      <div className="route-end">
        <span className="quiet">{label}</span>
        {where[key] ? (
          <p>
            <span>
              {room
                ? titleOf(room)
                : where[key] === "exit"
                  ? "The nearest exit"
                  : rooms.length
                    ? "A room that is gone"
                    : "…"}{" "}
              <span className="quiet">{room && floorName(building, room.floor)}</span>
            </span>
            <button
              className="button icon"
              aria-label={`Clear “${label}”`}
              onClick={() => where.go({ [key]: null })}
            >
              <X />
            </button>
          </p>
        ) : (
          <RoomSearch
            label={label}
            hint="Search, or pick a room"
            project={building.project}
            building={building.id}
            onChoose={({ id, floor }) =>
              where.go({ [key]: id, ...(key === "from" && where.view === "2d" && { floor }) })
            }
          />
        )}
      </div>
    );
  }

  const option = (key: keyof Where["walking"], label: string) => (
    <label className="option">
      <input
        type="checkbox"
        checked={where.walking[key] === "true"}
        onChange={({ target }) => where.go({ [key]: target.checked ? "1" : null })}
      />
      {label}
    </label>
  );

  return (
    <section aria-label="Route" aria-busy={route.isFetching}>
      {header}
      {end("from", "From")}
      {end("to", "To")}
      <div className="doings">
        <button className="button small" onClick={() => where.go({ to: "exit" })}>
          To the nearest exit
        </button>
        <button
          className="button small"
          disabled={where.to === "exit"}
          onClick={() => where.go({ from: where.to, to: where.from })}
        >
          <ArrowUpDown /> Swap
        </button>
      </div>
      {option("step_free", "Step-free")}
      {knowsLocks && option("avoid_locked", "Avoid locked doors")}
      <Notice error={route.error} />
      {route.isFetching && !route.data && <p className="quiet waiting">Finding the way…</p>}
      {route.data && (
        <>
          <p className="figure">
            <strong>{roughLength(route.data.length_m, scale)}</strong>{" "}
            <span className="quiet">
              on foot{route.data.legs.some(({ then }) => then === "stair") && ", stairs included"}
            </span>
          </p>
          <ul className="choices" aria-label="Steps">
            {route.data.legs
              .filter((...leg) => !passes(...leg))
              .map(({ floor, points, then }, index) => (
                <li key={index}>
                  <button
                    aria-pressed={where.level?.id === floor}
                    onClick={() => where.go({ floor, view: "2d" })}
                  >
                    <span>{floorName(building, floor)}</span>
                    <span className="quiet">
                      {[
                        points.length > 1 &&
                          roughLength(
                            pairs(points).reduce((sum, [a, b]) => sum + distance(a, b), 0),
                            scale,
                          ),
                        then && `${points.length > 1 ? "then" : "on by"} the ${MEANS[then].toLowerCase()}`,
                      ]
                        .filter(Boolean)
                        .join(", ")}
                    </span>
                  </button>
                </li>
              ))}
          </ul>
        </>
      )}
    </section>
  );
}
