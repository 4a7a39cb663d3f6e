import { Link, useParams } from "react-router";

import { isGone } from "../api/client";
import { mayEditIn, useProject, useResource } from "../api/queries";
import { Downloads } from "../downloads/Downloads";
import { BackToProject } from "../projects/BackToProject";
import { Share } from "../sharing/Share";
import { Header } from "../ui/Header";
import { Failure, Reconnecting, Setback, Waiting } from "../ui/States";
import { Explorer } from "./Explorer";
import { Placing } from "./place/Placing";
import { useAligning, useContents, useLiveBuilding } from "./queries";
import { Report } from "./report/Report";
import { RoomSearch } from "./RoomSearch";
import type { Building } from "./types";
import { TABS, useWhere } from "./where";

export default function BuildingPage() {
  const { data, error, refetch } = useResource<Building>("buildings", useParams().buildingId!);
  if (data && !isGone(error)) return <Opened key={data.id} building={data} />;
  return (
    <>
      <Header title="Building" />
      {error ? (
        <Failure title="This building could not be opened" error={error} retry={refetch} />
      ) : (
        <Waiting />
      )}
    </>
  );
}

function Opened({ building }: { building: Building }) {
  const project = useProject(building.project).data;
  const mayEdit = mayEditIn(project);
  const connected = useLiveBuilding(building);
  const aligning = useAligning(building, mayEdit);
  const where = useWhere(building);
  const contents = useContents(building);
  const trail = (
    <>
      <BackToProject id={building.project} />
      <h1>{building.name}</h1>
    </>
  );
  const shared = { building, mayEdit, where };

  return (
    <div className="viewer building">
      <Header title={building.name} trail={trail}>
        {building.floors.length > 0 && project?.role === "owner" && <Share building={building} />}
        {building.floors.length > 0 && <Downloads building={building.id} />}
      </Header>
      <nav className="tabs building-tabs" aria-label="Building">
        {Object.entries(TABS).map(([tab, title]) => (
          <button key={tab} aria-pressed={tab === where.tab} onClick={() => where.go({ tab })}>
            {title}
          </button>
        ))}
        <RoomSearch
          label="Find a room"
          hint={innerWidth > 720 ? "Find a room" : "Find"}
          project={building.project}
          building={building.id}
          onChoose={({ id, floor }) =>
            where.go({ room: id, floor, tab: where.tab === "routes" ? "routes" : "" })
          }
        />
      </nav>
      {aligning.isFetching && (
        <p className="banner" role="status">
          Aligning the floors with one another…
        </p>
      )}
      <Setback of={aligning} verb="Align again" />
      <Setback of={contents} />
      <main>
        {building.floors.length === 0 ? (
          <div className="state">
            <h2>This building has no floors yet</h2>
            <p className="quiet">
              Open the building that has the floor, and choose “Move to another building”.
            </p>
            <Link className="button" to={`/projects/${building.project}`}>
              Back to the project
            </Link>
          </div>
        ) : where.tab === "areas" ? (
          <Report {...shared} />
        ) : where.tab === "place" ? (
          <Placing {...shared} />
        ) : (
          <Explorer {...shared} />
        )}
      </main>
      <Reconnecting connected={connected} />
    </div>
  );
}
