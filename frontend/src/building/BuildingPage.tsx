import { ChevronLeft } from "lucide-react";
import { Link, useParams } from "react-router";

import { isGone } from "../api/client";
import { useProject, useResource } from "../api/queries";
import { Downloads } from "../downloads/Downloads";
import { Share } from "../sharing/Share";
import { Header } from "../ui/Header";
import { Failure, Reconnecting, Waiting } from "../ui/States";
import { useStore } from "../ui/store";
import { units } from "../ui/units";
import { Explorer } from "./Explorer";
import { Placing } from "./place/Placing";
import { useAligning, useLiveBuilding } from "./queries";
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
  const mayEdit = project?.role === "owner" || project?.role === "editor";
  const connected = useLiveBuilding(building);
  const aligning = useAligning(building, mayEdit);
  const where = useWhere(building);
  useStore(units);
  const back = `/projects/${building.project}`;
  const trail = (
    <>
      <Link to={back} aria-label={`Back to ${project?.name ?? "the project"}`}>
        <ChevronLeft className="narrow-only" />
        <span className="wide-only">{project?.name ?? "Project"}</span>
      </Link>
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
      <nav className="building-tabs" aria-label="Building">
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
      {aligning.error && !aligning.isFetching && (
        <p className="banner" role="alert">
          {aligning.error.message}{" "}
          <button className="link" onClick={() => void aligning.refetch()}>
            Align again
          </button>
        </p>
      )}
      <main>
        {building.floors.length === 0 ? (
          <div className="state">
            <h2>This building has no floors yet</h2>
            <p className="quiet">
              Open the building that has the floor, and choose “Move to another building”.
            </p>
            <Link className="button" to={back}>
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
