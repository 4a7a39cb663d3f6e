/** A published building for someone who is finding their way, most likely on a phone. */

import { Download, QrCode, Route, X } from "lucide-react";
import { lazy, Suspense, useMemo, useState } from "react";

import { UNCOLOURED } from "../../building/colours";
import { Directions } from "../../building/Directions";
import { useContents } from "../../building/queries";
import { RoomCard } from "../../building/RoomCard";
import { RoomSearch } from "../../building/RoomSearch";
import { Views } from "../../building/Views";
import { routeOverlay, useRoute } from "../../building/walk";
import { useWhere, type Where } from "../../building/where";
import { onDemand } from "../../ui/onDemand";
import { Setback } from "../../ui/States";
import { CopyButton } from "../CopyButton";
import type { Published } from "../types";
import { useHere } from "./useHere";
import { addressOf, isFramed } from "./visit";

const Sign = onDemand(() => import("./Sign"));
const Files = lazy(() => import("./Files"));

const HERE_COLOUR = "#c3cef7";
const NO_ROUTE = { tab: null, from: null, to: null };

export function SharedMap({ building }: { building: Published }) {
  const asked = useWhere(building, "2d");
  const contents = useContents(building);
  const { rooms, pins } = contents;
  const roomOf = (id: string | null) => rooms.find((room) => room.id === id && room.kind !== "void");
  const [selected, here] = [roomOf(asked.room), roomOf(asked.here)];
  const isRouting = asked.tab === "routes";
  // Until a floor is chosen, the flat map shows the one that matters now.
  const subject = selected ?? (isRouting ? (roomOf(asked.from) ?? roomOf(asked.to)) : undefined) ?? here;
  const level =
    asked.level ??
    building.floors.find(({ id }) => id === subject?.floor) ??
    building.floors.find(({ ordinal }) => ordinal === 0)!;
  const where: Where = {
    ...asked,
    level: asked.view === "2d" ? level : asked.level,
    go(changes) {
      const from = changes.from ?? asked.from ?? (changes.tab === "routes" ? here?.id : null);
      const isComplete = Boolean(from && (changes.to ?? asked.to) && (changes.from ?? changes.to));
      asked.go({
        ...(changes.tab === "routes" && { from }),
        ...(changes.view === "3d" && isRouting && { floor: null }),
        ...(isComplete && { floor: null }),
        ...changes,
      });
    },
  };
  const route = useRoute(building, where);
  const standing = useHere(level, asked.here);
  const colouring = useMemo(
    () => ({ ...UNCOLOURED, colours: new Map(here && [[here.id, HERE_COLOUR]]) }),
    [here],
  );
  const [downloading, setDownloading] = useState(false);

  function onRoom(id: string | null) {
    const room = roomOf(id)?.id ?? null;
    if (!isRouting) where.go({ room, floor: where.level?.id });
    else if (room) where.go(asked.from ? { to: room, room: null } : { from: room, room: null });
  }

  if (asked.sign) {
    return <Sign building={building} level={level} here={here} where={asked} />;
  }
  const isLost = contents.isLoaded && ((asked.room && !selected) ?? (asked.here && !here));
  return (
    <div className="viewer building shared-map">
      <title>{building.name}</title>
      <header>
        <h1>{building.name}</h1>
        <RoomSearch
          label="Find a room"
          project={building.project}
          building={building.id}
          onChoose={({ id, floor }) => where.go({ room: id, floor, tab: null })}
        />
        <button
          className="button"
          aria-label="Directions"
          aria-pressed={isRouting}
          onClick={() =>
            where.go(
              isRouting ? NO_ROUTE : { tab: "routes", room: null, ...(selected && { to: selected.id }) },
            )
          }
        >
          <Route /> <span className="wide-only">Directions</span>
        </button>
        {building.downloads && (
          <button className="button" aria-label="Download" onClick={() => setDownloading(true)}>
            <Download /> <span className="wide-only">Download</span>
          </button>
        )}
      </header>
      {isLost && (
        <p className="banner" role="status">
          That room is not on this map. Search for it by name.
        </p>
      )}
      <Setback of={contents} />
      <main>
        <div className="desk">
          <Views
            building={building}
            where={where}
            colouring={colouring}
            overlayOn={(shown) => (route.data ? routeOverlay(building, shown, route.data) : standing)}
            pins={pins}
            route={route.data}
            onRoom={onRoom}
          />
        </div>
        {(selected ?? isRouting) && (
          <aside className="building-panel">
            {selected ? (
              <RoomCard building={building} room={selected} pins={pins} where={where}>
                <CopyButton
                  label="Copy link"
                  text={addressOf({ room: selected.id, floor: selected.floor })}
                />
                {!isFramed && (
                  <button
                    className="button small wide-only"
                    onClick={() => asked.go({ sign: "1", here: selected.id, floor: selected.floor })}
                  >
                    <QrCode /> QR sign
                  </button>
                )}
              </RoomCard>
            ) : (
              <Directions
                building={building}
                where={where}
                rooms={rooms}
                route={route}
                knowsLocks={building.shows_locks}
                header={
                  <header>
                    <h2>Directions</h2>
                    <button
                      className="button icon"
                      aria-label="Close the directions"
                      onClick={() => where.go(NO_ROUTE)}
                    >
                      <X />
                    </button>
                  </header>
                }
              />
            )}
          </aside>
        )}
      </main>
      {downloading && building.downloads && (
        <Suspense>
          <Files building={building} level={level} onClose={() => setDownloading(false)} />
        </Suspense>
      )}
    </div>
  );
}
