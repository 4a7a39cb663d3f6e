import "../prepare/prepare.css";

import { Users } from "lucide-react";
import { Link, useNavigate, useParams, useSearchParams } from "react-router";

import { isGone } from "../api/client";
import { useLiveProject } from "../api/live";
import { mayEditIn, refresh, useFloors, useProject, useUploads } from "../api/queries";
import type { Project } from "../api/types";
import { PagePicker } from "../prepare/PagePicker";
import { AddedSections } from "../ui/extensions";
import { area, count } from "../ui/format";
import { Header } from "../ui/Header";
import { ItemMenu } from "../ui/ItemMenu";
import { onDemand } from "../ui/onDemand";
import { Failure, Reconnecting, Waiting } from "../ui/States";
import { Card } from "./Card";
import { DropZone } from "./DropZone";
import { useTransfers } from "./transfers";
import { TransferRow, UploadRow } from "./UploadRow";

const Task = onDemand(() => import("../prepare/Task"));
const TASKS = ["pages", "crop", "again", "revise", "renewing"];

export function ProjectPage() {
  const project = useProject(useParams().projectId!);
  const gone = isGone(project.error);
  return (
    <>
      <Header title={project.data?.name ?? "Project"} trail={<Link to="/">Projects</Link>} />
      {project.data && !gone ? (
        <Contents key={project.data.id} project={project.data} />
      ) : project.error ? (
        <Failure title="This project could not be opened" error={project.error} retry={project.refetch} />
      ) : (
        <Waiting />
      )}
    </>
  );
}

function Contents({ project }: { project: Project }) {
  const connected = useLiveProject(project.id, (news) => {
    // Here people are waiting for a new floor, so it does not wait its turn behind edits.
    if (news.type === "floor" && (news.revision ?? 0) <= 1) void refresh("projects", project.id, "floors");
  });
  const lists = [useFloors(project.id), useUploads(project.id)] as const;
  const [loadedFloors, uploads] = [lists[0].data, lists[1].data];
  const floors = loadedFloors ?? [];
  const [asked] = useSearchParams();
  const transfers = useTransfers(project.id);
  const navigate = useNavigate();
  const mayEdit = mayEditIn(project);
  const hasDrawings = transfers.length > 0 || Boolean(uploads?.length);

  const failed = lists.find(({ data, error }) => error && !data);
  if (failed)
    return <Failure title="This project could not be opened" error={failed.error!} retry={failed.refetch} />;
  if (mayEdit && TASKS.some((task) => asked.has(task))) {
    return (
      <>
        {uploads && loadedFloors ? (
          <Task projectId={project.id} uploads={uploads} floors={floors} />
        ) : (
          <Waiting />
        )}
        <Reconnecting connected={connected} />
      </>
    );
  }
  return (
    <main className="page">
      <div className="page-title">
        <h1>{project.name}</h1>
        <div className="title-actions">
          <Link className="button" to={`/projects/${project.id}/members`}>
            <Users /> Members
          </Link>
          {project.role === "owner" && (
            <ItemMenu kind="project" item={project} onDeleted={() => navigate("/")} />
          )}
        </div>
      </div>
      {uploads && mayEdit && <DropZone projectId={project.id} roomy={!hasDrawings && floors.length === 0} />}
      {uploads && !mayEdit && floors.length === 0 && <p className="quiet">This project has no floors yet.</p>}
      {mayEdit &&
        uploads?.map(
          (upload) => upload.state === "choosing" && <PagePicker key={upload.id} upload={upload} />,
        )}
      <AddedSections project={project} />
      <div className="project">
        {hasDrawings && (
          <section className="drawings" aria-label="Drawings">
            <h2>Drawings</h2>
            <ul className="rows">
              {transfers.map((transfer) => (
                <TransferRow key={transfer.key} transfer={transfer} />
              ))}
              {uploads?.map((upload) => (
                <UploadRow key={upload.id} upload={upload} mayEdit={mayEdit} />
              ))}
            </ul>
          </section>
        )}
        {(hasDrawings || floors.length > 0) && (
          <section className="floors" aria-label="Floors">
            <h2>Floors</h2>
            {floors.length === 0 && (
              <p className="placeholder">Each floor appears here as soon as it is recognised.</p>
            )}
            <ul className="cards">
              {floors.map((floor) => (
                <Card
                  key={floor.id}
                  to={`/floors/${floor.id}`}
                  name={floor.name}
                  detail={`${count(floor.room_count, "room")} · ${area(floor.area_m2, floor.scale_source)}`}
                  pictureOf={floor}
                  menu={mayEdit && <ItemMenu kind="floor" item={floor} />}
                />
              ))}
            </ul>
          </section>
        )}
      </div>
      <Reconnecting connected={connected} />
    </main>
  );
}
