import {
  ArrowDown,
  ArrowUp,
  Building2,
  Check,
  Copy,
  Crosshair,
  Ellipsis,
  LandPlot,
  Map,
  Ruler,
  Sparkles,
} from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { count, length } from "../../ui/format";
import { Menu } from "../../ui/Menu";
import { Notice } from "../../ui/States";
import { useChange } from "../queries";
import type { Level } from "../types";
import type { TabProps } from "../where";
import type { Pairing } from "./AlignPanel";
import { CopyDialog, LevelDialog, MoveDialog } from "./dialogs";

const DIALOGS = { level: LevelDialog, copy: CopyDialog, move: MoveDialog };

const signed = (m: number) => `${m < 0 ? "−" : m > 0 ? "+" : "±"}${length(Math.abs(m), "user")}`;

export function FloorList({
  building,
  mayEdit,
  where,
  onAlign,
}: TabProps & { onAlign: (pairing: Pairing) => void }) {
  const { floors } = building;
  const { mutate, error, isPending } = useChange(building);
  const [asking, setAsking] = useState<{ what: keyof typeof DIALOGS; level: Level }>();
  const Asked = asking && DIALOGS[asking.what];
  const set = (body: object) => mutate(["PATCH", `buildings/${building.id}`, body]);
  const accept = (level: Level, aligned: boolean) =>
    mutate(["PATCH", `floors/${level.id}/level`, { aligned }]);
  const pair = (level: Level, index: number) =>
    onAlign({ floor: level.id, onto: floors[index ? index - 1 : 1]!.id, points: [] });

  function shift(index: number, by: number) {
    const order = floors.map(({ id }) => id);
    set({ order: order.with(index, order[index + by]!).with(index + by, order[index]!) });
  }

  const row = (level: Level, index: number) => (
    <li key={level.id} className={where.level === level ? "shown" : undefined}>
      <button
        className="level"
        aria-pressed={where.level === level}
        onClick={() => where.go({ floor: where.level === level ? null : level.id })}
      >
        <strong>{level.name}</strong>
        <span className="quiet">
          {[
            level.mezzanine ? "Mezzanine" : level.ordinal === 0 ? "Ground" : level.ordinal < 0 && "Basement",
            signed(level.elevation_m) + (level.elevation_assumed ? " assumed" : ""),
            count(level.room_count, "room"),
          ]
            .filter(Boolean)
            .join(" · ")}
        </span>
        <span className="quiet">
          {length(level.height_m, "user")} high{level.height_assumed && ", assumed"}
        </span>
      </button>
      {mayEdit && floors.length > 1 && (
        <>
          <button
            className="button icon"
            aria-label={`Move ${level.name} up`}
            disabled={isPending || index === floors.length - 1}
            onClick={() => shift(index, 1)}
          >
            <ArrowUp />
          </button>
          <button
            className="button icon"
            aria-label={`Move ${level.name} down`}
            disabled={isPending || index === 0}
            onClick={() => shift(index, -1)}
          >
            <ArrowDown />
          </button>
        </>
      )}
      <Menu label={`Actions for ${level.name}`} face={<Ellipsis />}>
        <Link to={`/floors/${level.id}`}>
          <Map /> Open floor
        </Link>
        {mayEdit && (
          <>
            <button onClick={() => setAsking({ what: "level", level })}>
              <Ruler /> Name, height and elevation
            </button>
            {level.ordinal !== 0 && (
              <button onClick={() => set({ ground: level.id })}>
                <LandPlot /> Make it the ground floor
              </button>
            )}
            {floors.length > 1 && (
              <button onClick={() => pair(level, index)}>
                <Crosshair /> Align by two points
              </button>
            )}
            {level.alignment !== "none" && floors.length > 1 && (
              <button onClick={() => accept(level, false)}>
                <Sparkles /> Align automatically
              </button>
            )}
            <button onClick={() => setAsking({ what: "copy", level })}>
              <Copy /> Copy as the floor above
            </button>
            <button onClick={() => setAsking({ what: "move", level })}>
              <Building2 /> Move to another building
            </button>
          </>
        )}
      </Menu>
      {level.alignment === "waiting" && !mayEdit && (
        <p className="heed">Not aligned yet. That happens when an editor opens this page.</p>
      )}
      {level.doubt && floors.length > 1 && (
        <div className="heed">
          {level.doubt}
          {mayEdit && (
            <div className="doings">
              <button className="button small" onClick={() => pair(level, index)}>
                <Crosshair /> Check it
              </button>
              <button className="button small" onClick={() => accept(level, true)}>
                <Check /> It is right
              </button>
              <button className="link" onClick={() => setAsking({ what: "move", level })}>
                It is of another building
              </button>
            </div>
          )}
        </div>
      )}
    </li>
  );

  return (
    <section aria-label="Floors">
      <h2>Floors</h2>
      <Notice error={error} />
      <ul className="levels">{floors.map(row).toReversed()}</ul>
      {Asked && <Asked building={building} level={asking.level} onClose={() => setAsking(undefined)} />}
    </section>
  );
}
