import { useCallback, useEffect } from "react";

import { cache } from "../api/queries";
import { Failure } from "../ui/States";
import { Pane, useStage } from "../viewer/Pane";
import type { useMeshes } from "./queries";
import { type Showing, Tower } from "./Tower";
import type { Shown } from "./types";

// Drawing the building again as each floor comes would hold up the next, so it waits for them all.
const NONE_YET: Showing["meshes"] = [];

export interface TowerProps extends Omit<Showing, "levels" | "meshes"> {
  building: Shown;
  /** It must keep its identity. */
  onPick: (room: string | null) => void;
}

interface Props extends TowerProps {
  fetched: ReturnType<typeof useMeshes>;
}

export default function TowerPane({ building, fetched, onPick, ...showing }: Props) {
  const { only, apart, colours, selected, pins, route } = showing;
  const [tower, mount] = useStage(useCallback((target) => new Tower(target, onPick), [onPick]));
  const { meshes: arrived, error } = fetched;
  const ready = arrived.filter(Boolean).length;
  const busy = !error && ready < arrived.length;
  const meshes = busy ? NONE_YET : arrived;
  const levels = building.floors;
  useEffect(
    () => tower?.show({ levels, meshes, only, apart, colours, selected, pins, route }),
    [tower, levels, meshes, only, apart, colours, selected, pins, route],
  );

  return (
    <Pane label="3D model" stage={tower} mount={mount} busy={busy}>
      {error && (
        <Failure
          title="The 3D model could not be loaded"
          error={error}
          retry={() =>
            cache.refetchQueries({ type: "active", predicate: ({ state }) => Boolean(state.error) })
          }
        />
      )}
      {busy && (
        <p className="floating working waiting" role="status">
          Building floor {ready + 1} of {arrived.length}…
        </p>
      )}
    </Pane>
  );
}
