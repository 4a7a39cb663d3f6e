import "./report.css";

import { Fragment, useState } from "react";

import { area } from "../../ui/format";
import { Failure, Waiting } from "../../ui/States";
import { useContents, useDerived } from "../queries";
import type { AreaReport, Building, Table } from "../types";
import type { TabProps } from "../where";
import { floorName, scaleOf, titleOf } from "../words";
import { Figures } from "./Figures";
import { RoomData } from "./RoomData";

const HEADLINES = ["net_m2", "gross_internal_m2", "gross_external_m2"];
const LISTS = ["Doors", "Windows", "Pins"] as const;

export function Report({ building, mayEdit }: TabProps) {
  const { data: report, error, refetch } = useDerived<AreaReport>(building, "areas");
  const [list, setList] = useState<(typeof LISTS)[number]>();
  if (error) return <Failure title="The areas could not be measured" error={error} retry={refetch} />;
  if (!report) return <Waiting>Measuring the floors…</Waiting>;

  const { definitions, total } = report;
  const scale = scaleOf(building);
  const byFloor = report.floors.toReversed().map((floor) => {
    const level = building.floors.find(({ id }) => id === floor.id);
    return [
      level?.name ?? "",
      ...definitions.map(({ key }) => area(floor[key]!, level?.scale_source ?? scale)),
    ];
  });

  return (
    <div className="report" tabIndex={0}>
      <div className="page">
        {report.scale_estimated && (
          <p className="heed">
            Figures marked ≈ rest on an estimated scale. Open a floor and set its scale: it serves every floor
            that is aligned with it.
          </p>
        )}
        <ul className="headlines">
          {definitions
            .filter(({ key }) => HEADLINES.includes(key))
            .map(({ key, title, meaning }) => (
              <li key={key} className="figure">
                <h2>{title}</h2>
                <strong>{area(total[key]!, scale)}</strong>
                <p className="quiet">{meaning}</p>
              </li>
            ))}
        </ul>
        <Figures
          title="By floor"
          headings={["Floor", ...definitions.map(({ title }) => title)]}
          rows={byFloor}
          total={["Total", ...definitions.map(({ key }) => area(total[key]!, scale))]}
        />
        <div className="side-by-side">
          {(
            [
              ["Use", report.by_use],
              ["Department", report.by_department],
            ] as const
          ).map(([title, groups]) => (
            <Figures
              key={title}
              title={`By ${title.toLowerCase()}`}
              headings={[title, "Rooms", "Net room area"]}
              rows={groups.map(({ name, rooms, net_m2 }) => [name || "Not set", rooms, area(net_m2, scale)])}
              total={["Total", groups.reduce((sum, { rooms }) => sum + rooms, 0), area(total.net_m2!, scale)]}
            />
          ))}
        </div>
        <RoomData building={building} mayEdit={mayEdit} />
        <section aria-label="Lists">
          <h2>Lists</h2>
          <div className="doings">
            {LISTS.map((each) => (
              <button
                key={each}
                className="button"
                aria-pressed={each === list}
                onClick={() => setList(each === list ? undefined : each)}
              >
                {each}
              </button>
            ))}
          </div>
          {list === "Pins" ? (
            <Pins building={building} />
          ) : (
            list && <Openings key={list} building={building} title={list} />
          )}
        </section>
        <section aria-label="Definitions">
          <h2>What the areas mean</h2>
          <dl>
            {definitions.map(({ key, title, meaning }) => (
              <Fragment key={key}>
                <dt>{title}</dt>
                <dd>{meaning}</dd>
              </Fragment>
            ))}
          </dl>
          <p className="quiet">
            The first four add up to the gross internal area, and that and the outer walls to the gross
            external area. They follow no measuring standard, such as IPMS or BOMA.
          </p>
        </section>
      </div>
    </div>
  );
}

function Openings({ building, title }: { building: Building; title: "Doors" | "Windows" }) {
  const { data, error, refetch } = useDerived<Record<string, Table>>(building, "openings");
  if (error) return <Failure title="The list could not be made" error={error} retry={refetch} />;
  const table = data?.[title.toLowerCase()];
  if (!table) return <Waiting />;
  const rows = table.rows.map(([, ...cells]) => cells.with(1, String(cells[1]).replace("_", " ")));
  return (
    <Figures title={`${title} (${rows.length})`} headings={table.headings.slice(1)} rows={rows} words={4} />
  );
}

function Pins({ building }: { building: Building }) {
  const { rooms, pins, isLoaded, error } = useContents(building);
  if (!isLoaded) return !error && <Waiting />;
  const titles = new Map<string | null, string>(rooms.map((room) => [room.id, titleOf(room)]));
  if (pins.length === 0) return <p className="quiet">There are no pins yet. Open a floor to add them.</p>;
  const rows = pins.map(({ floor, room, kind, note }) => [
    kind,
    floorName(building, floor),
    titles.get(room) ?? "Outside",
    note,
  ]);
  return (
    <Figures
      title={`Pins (${pins.length})`}
      headings={["Type", "Floor", "Room", "Note"]}
      rows={rows}
      words={4}
    />
  );
}
