/** The building in 2D or 3D, with the controls that float over it. */

import { use, useState } from "react";

import { Boundary } from "../ui/Boundary";
import { onDemand } from "../ui/onDemand";
import { useKeys } from "../ui/useKeys";
import { useSteady } from "../ui/useSteady";
import type { Colouring } from "./colours";
import type { Click, Overlay } from "./FloorMap";
import { FloorPane } from "./FloorPane";
import { useMeshes } from "./queries";
import { SourceContext } from "./source";
import type { TowerProps } from "./TowerPane";
import type { Pin, Route, Shown, ShownLevel } from "./types";
import type { Where } from "./where";

const TowerPane = onDemand(() => import("./TowerPane"));

/** The floors are fetched while the code that draws them is on its way. */
function Model(props: TowerProps) {
  return <TowerPane {...props} fetched={useMeshes(props.building)} />;
}

// A few floors open pulled apart, so that all their rooms show. A tower would not fit the view so.
const FEW_FLOORS = 6;

interface Props {
  building: Shown;
  where: Where;
  /** While points are being picked, the view stays on this floor in 2D. */
  held?: { level: ShownLevel; ghost?: ShownLevel };
  colouring: Colouring;
  overlayOn: (level: ShownLevel) => Overlay;
  pins: Pin[];
  route?: Route;
  onRoom: (room: string | null) => void;
  onPoint?: (click: Click) => void;
}

export function Views({ building, where, held, colouring, overlayOn, pins, route, onRoom, onPoint }: Props) {
  const { visiting } = use(SourceContext);
  const [apart, setApart] = useState(building.floors.length <= FEW_FLOORS ? 0.6 : 0);
  const pick = useSteady(onRoom);
  const click = useSteady((at: Click) => (held ? onPoint?.(at) : onRoom(at.room)));
  useKeys({ 2: () => where.go({ view: "2d" }), 3: () => where.go({ view: "3d" }) });
  const isFlat = Boolean(held) || where.view === "2d";
  const level = held?.level ?? where.level ?? building.floors.find(({ ordinal }) => ordinal === 0)!;
  const shared = { colours: colouring.colours, selected: where.room };

  return (
    <div className="panes">
      {!held && (
        <div className="showing-bar">
          <div className="floating views" role="group" aria-label="View">
            {(["2d", "3d"] as const).map((view) => (
              <button
                key={view}
                aria-pressed={view === where.view}
                title={`Show ${view.toUpperCase()} (${view[0]})`}
                onClick={() => where.go({ view })}
              >
                {view.toUpperCase()}
              </button>
            ))}
          </div>
          <div className="floating">
            <select
              aria-label="Floor shown"
              value={isFlat ? level.id : (where.level?.id ?? "")}
              onChange={(event) => where.go({ floor: event.target.value })}
            >
              {!isFlat && <option value="">All floors</option>}
              {building.floors.toReversed().map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </div>
          {!visiting && (
            <div className="floating">
              <select
                aria-label="Colour rooms by"
                value={where.colour}
                onChange={(event) => where.go({ colour: event.target.value })}
              >
                <option value="">No colours</option>
                <option value="use">By use</option>
                <option value="department">By department</option>
                <option value="exit">By nearest exit</option>
              </select>
            </div>
          )}
          {!isFlat && !where.level && building.floors.length > 1 && (
            <label className="floating apart">
              Pull apart
              <input
                type="range"
                max={1}
                step={0.02}
                value={apart}
                onChange={(event) => setApart(event.target.valueAsNumber)}
              />
            </label>
          )}
        </div>
      )}
      {isFlat ? (
        <FloorPane level={level} ghost={held?.ghost} overlay={overlayOn(level)} onClick={click} {...shared} />
      ) : (
        <Boundary title="3D cannot be shown in this browser">
          <Model
            building={building}
            only={where.level?.id ?? null}
            apart={apart}
            pins={pins}
            route={route}
            onPick={pick}
            {...shared}
          />
        </Boundary>
      )}
      {colouring.legend.length > 0 && (
        <details className="floating colour-key" open={innerWidth > 720}>
          <summary>{colouring.title}</summary>
          <ul aria-label="Legend">
            {colouring.legend.map(({ label, colour, detail }) => (
              <li key={colour}>
                <i style={{ background: colour }} /> <span>{label}</span>{" "}
                <span className="quiet">{detail}</span>
              </li>
            ))}
          </ul>
          {where.colour === "exit" && <p className="quiet">Not a fire-code certificate.</p>}
        </details>
      )}
    </div>
  );
}
