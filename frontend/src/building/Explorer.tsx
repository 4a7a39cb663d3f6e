/** The Floors and Routes tabs, which share one view of the building. */

import { useMemo, useState } from "react";
import { Link } from "react-router";

import { KINDS } from "../viewer/elements";
import { byExit, byValue, UNCOLOURED } from "./colours";
import type { Overlay } from "./FloorMap";
import { useContents, useDerived, waitingIn } from "./queries";
import { RoomCard } from "./RoomCard";
import { RoutePanel } from "./RoutePanel";
import { AlignPanel, type Pairing, pairingOverlay } from "./stack/AlignPanel";
import { FloorList } from "./stack/FloorList";
import { LinkList, shaftNames } from "./stack/LinkList";
import type { Exits, Links, ShownLevel } from "./types";
import { Views } from "./Views";
import { routeOverlay, useRoute } from "./walk";
import type { TabProps } from "./where";
import { scaleOf } from "./words";

export function Explorer({ building, mayEdit, where }: TabProps) {
  const { rooms, pins } = useContents(building);
  const { from, walking, colour } = where;
  const isRouting = where.tab === "routes";
  const route = useRoute(building, where);
  const wantsExits = (isRouting || colour === "exit") && waitingIn(building).length === 0;
  const exits = useDerived<Exits>(building, "exits", wantsExits ? walking : null);
  const links = useDerived<Links>(building, "links", isRouting ? null : {}).data;
  const [asked, setPairing] = useState<Pairing>();
  const [moving, fixed] = [asked?.floor, asked?.onto].map((id) =>
    building.floors.find((each) => each.id === id),
  );
  const pairing = !isRouting && moving && fixed ? asked : undefined;

  const scale = scaleOf(building);
  const colouring = useMemo(() => {
    if (colour === "use" || colour === "department") return byValue(rooms, colour, scale);
    return colour === "exit" && exits.data ? byExit(rooms, exits.data, scale) : UNCOLOURED;
  }, [colour, rooms, exits.data, scale]);

  function overlayOn(level: ShownLevel): Overlay {
    if (pairing) return pairingOverlay(pairing);
    if (isRouting) return routeOverlay(building, level, route.data);
    const names = shaftNames(links);
    const shafts = building.floors.length > 1 ? links?.shafts.filter(({ floor }) => floor === level.id) : [];
    return {
      lines: [],
      spots:
        shafts?.map(({ id, at, kind }) => ({ at, text: names.get(id)!, colour: KINDS[kind].colour })) ?? [],
    };
  }

  function onRoom(room: string | null) {
    if (!isRouting || !room) where.go({ room });
    else where.go(from ? { to: room, room: null } : { from: room, room: null });
  }

  const selected = rooms.find(({ id }) => id === where.room);
  return (
    <>
      <div className="desk">
        <Views
          building={building}
          where={where}
          held={pairing && { level: moving!, ghost: fixed }}
          colouring={pairing ? UNCOLOURED : colouring}
          overlayOn={overlayOn}
          pins={pins}
          route={route.data}
          onRoom={onRoom}
          onPoint={({ onFloor, onGhost }) => {
            const { points } = pairing!;
            if (points.length < 4)
              setPairing({ ...pairing!, points: [...points, points.length % 2 ? onGhost : onFloor] });
          }}
        />
      </div>
      <aside className="building-panel">
        {selected && !pairing && (
          <RoomCard building={building} room={selected} pins={pins} where={where}>
            <Link className="button small" to={`/floors/${selected.floor}`}>
              Open floor
            </Link>
          </RoomCard>
        )}
        {isRouting ? (
          <RoutePanel building={building} where={where} rooms={rooms} route={route} exits={exits} />
        ) : pairing ? (
          <AlignPanel
            building={building}
            pairing={pairing}
            moving={moving!}
            fixed={fixed!}
            onChange={setPairing}
          />
        ) : (
          <>
            <FloorList building={building} mayEdit={mayEdit} where={where} onAlign={setPairing} />
            {links && building.floors.length > 1 && (
              <LinkList building={building} mayEdit={mayEdit} where={where} found={links} />
            )}
          </>
        )}
      </aside>
    </>
  );
}
