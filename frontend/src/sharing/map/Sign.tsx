/** A "you are here" sign to print, whose code opens the map at that place. */

import { ChevronLeft, Printer } from "lucide-react";
import { encode } from "uqr";

import { UNCOLOURED } from "../../building/colours";
import { FloorPane } from "../../building/FloorPane";
import { RoomSearch } from "../../building/RoomSearch";
import type { Room, ShownLevel } from "../../building/types";
import type { Where } from "../../building/where";
import { day } from "../../ui/format";
import { useSteady } from "../../ui/useSteady";
import { printedName } from "../../viewer/elements";
import type { Published } from "../types";
import { useHere } from "./useHere";
import { addressOf } from "./visit";

// The standard asks for this many blank modules round a code.
const QUIET_ZONE = 4;

function Code({ text }: { text: string }) {
  const { data, size } = encode(text, { ecc: "M", border: QUIET_ZONE });
  const modules = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      role="img"
      aria-label="QR code of this map"
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
    >
      <path d={modules.join("")} />
    </svg>
  );
}

interface Props {
  building: Published;
  level: ShownLevel;
  here?: Room;
  where: Where;
}

export default function Sign({ building, level, here, where }: Props) {
  // On paper nobody can zoom out, so the whole floor is shown.
  const overlay = { ...useHere(level, where.here), around: undefined };
  const onClick = useSteady(
    ({ room }: { room: string | null }) => room && where.go({ here: room, floor: level.id }),
  );
  return (
    <div className="sign-page shared-map">
      <title>{`Sign for ${building.name}`}</title>
      <header>
        <button className="button" aria-label="Back to the map" onClick={() => where.go({ sign: null })}>
          <ChevronLeft /> <span className="wide-only">Map</span>
        </button>
        <RoomSearch
          label="Where will the sign hang?"
          project={building.project}
          building={building.id}
          onChoose={({ id, floor }) => where.go({ here: id, floor })}
        />
        <button className="button primary" aria-label="Print" onClick={() => print()}>
          <Printer /> <span className="wide-only">Print</span>
        </button>
      </header>
      <main className="sign">
        <div>
          <h1>{here ? "You are here" : "Find your way"}</h1>
          <p>{[here && printedName(here), level.name, building.name].filter(Boolean).join(" · ")}</p>
        </div>
        <FloorPane
          level={level}
          colours={UNCOLOURED.colours}
          selected={null}
          overlay={overlay}
          onClick={onClick}
          printed
        />
        <footer>
          <Code text={addressOf(here ? { here: here.id } : {})} />
          <div>
            <h2>Scan for the map</h2>
            <p>Find any room, and the way there. It needs no app and no account.</p>
            <p className="quiet">
              {building.has_password && "You will be asked for a password. "}Works until{" "}
              {day(building.expires)}.
            </p>
          </div>
        </footer>
      </main>
    </div>
  );
}
