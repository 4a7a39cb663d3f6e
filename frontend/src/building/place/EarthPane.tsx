import { useCallback, useEffect, useMemo } from "react";

import { Failure } from "../../ui/States";
import { Pane, useStage } from "../../viewer/Pane";
import { useLevelPlan } from "../queries";
import type { Building, Georeference, Level } from "../types";
import { EarthMap } from "./EarthMap";
import { readable, type Typed } from "./typed";

const NOWHERE: Georeference = { latitude: 0, longitude: 0, bearing_deg: 0 };

interface Props {
  building: Building;
  ground: Level;
  typed: Typed;
  showsBase: boolean;
  onMove?: (place: Georeference) => void;
}

export function EarthPane({ building: { middle, base_map }, ground, typed, showsBase, onMove }: Props) {
  const [map, mount] = useStage(useCallback((target) => new EarthMap(target, onMove), [onMove]));
  const { data: plan, error, refetch } = useLevelPlan(ground);
  const { latitude, longitude, bearing_deg } = typed;
  const place = useMemo(
    () => readable({ latitude, longitude, bearing_deg }),
    [latitude, longitude, bearing_deg],
  );
  const tiles = showsBase ? base_map : null;
  useEffect(
    () => plan && map?.showFloor(plan, ground.to_building, middle.at),
    [map, plan, ground.to_building, middle.at],
  );
  useEffect(() => map?.showPlace(place ?? NOWHERE), [map, place]);
  useEffect(() => map?.showBaseMap(tiles?.url), [map, tiles?.url]);

  return (
    <Pane label="Map" stage={map} mount={mount} busy={!plan}>
      <div className="showing-bar">
        <p className="floating working">
          ↑ North{!place && ". Not placed yet: type its latitude and longitude."}
        </p>
        {tiles && onMove && (
          <div className="floating views">
            <button onClick={() => onMove({ ...(place ?? NOWHERE), ...map!.centre })}>
              Bring the building here
            </button>
          </div>
        )}
      </div>
      {tiles?.credit && <p className="credit">{tiles.credit}</p>}
      {error && <Failure title="The building could not be drawn" error={error} retry={refetch} />}
    </Pane>
  );
}
