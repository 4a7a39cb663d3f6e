import { use, useCallback, useEffect } from "react";

import { Failure } from "../ui/States";
import { Pane, useStage } from "../viewer/Pane";
import { type Click, FloorMap, type Overlay } from "./FloorMap";
import { useLevelPlan } from "./queries";
import { SourceContext } from "./source";
import type { ShownLevel } from "./types";

interface Props {
  level: ShownLevel;
  ghost?: ShownLevel;
  colours: Map<string, string>;
  selected: string | null;
  overlay: Overlay;
  printed?: boolean;
  /** It must keep its identity. */
  onClick: (click: Click) => void;
}

export function FloorPane({ level, ghost, colours, selected, overlay, onClick, printed }: Props) {
  const { visiting } = use(SourceContext);
  const [map, mount] = useStage(
    useCallback(
      (target) => new FloorMap(target, onClick, { visiting, printed }),
      [onClick, visiting, printed],
    ),
  );
  const [plan, other] = [useLevelPlan(level), useLevelPlan(ghost ?? level)];
  const [shown, beneath] = [plan.data, other.data];
  const failed = [plan, other].find(({ error }) => error);

  useEffect(() => shown && map?.showFloor(shown, level.to_building), [map, shown, level.to_building]);
  useEffect(() => map?.showGhost(beneath, ghost?.to_building), [map, beneath, ghost?.to_building]);
  useEffect(() => map?.paint(colours, selected), [map, colours, selected]);
  useEffect(() => map?.showOverlay(overlay), [map, overlay]);
  useEffect(
    () => void (shown && visiting && map?.reveal(selected ?? overlay.around)),
    [map, shown, visiting, selected, overlay],
  );

  return (
    <Pane label="Floor plan" stage={map} mount={mount} busy={!shown || !beneath}>
      {plan.isPending && (
        <p className="floating working waiting" role="status">
          Loading the floor…
        </p>
      )}
      {failed?.error && (
        <Failure title="This floor could not be loaded" error={failed.error} retry={failed.refetch} />
      )}
    </Pane>
  );
}
