import "./building.css";

import { Building2, Plus } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, useNavigate } from "react-router";

import { change, mayEditIn, refresh, useFloors } from "../api/queries";
import type { Project } from "../api/types";
import { Dialog, NameField } from "../ui/Dialog";
import { area, count } from "../ui/format";
import { ItemMenu } from "../ui/ItemMenu";
import { useBuildings } from "./queries";
import { RoomSearch } from "./RoomSearch";

export default function ProjectSection({ project }: { project: Project }) {
  const floors = useFloors(project.id).data;
  const buildings = useBuildings(project.id).data;
  const [naming, setNaming] = useState(false);
  const navigate = useNavigate();
  useEffect(() => void refresh("projects", project.id, "buildings"), [project.id, floors]);
  if (!floors?.length || !buildings) return null;

  const mayEdit = mayEditIn(project);
  return (
    <section className="buildings" aria-label="Buildings">
      <header>
        <h2>Buildings</h2>
        <RoomSearch
          label="Find a room"
          project={project.id}
          onChoose={({ id, floor, building }) =>
            void navigate(`/buildings/${building}?view=2d&floor=${floor}&room=${id}`)
          }
        />
        {mayEdit && (
          <button className="button" onClick={() => setNaming(true)}>
            <Plus /> New building
          </button>
        )}
      </header>
      <ul className="rows">
        {buildings.map((building) => (
          <li key={building.id} className="row">
            <div className="row-picture">
              <Building2 />
            </div>
            <Link className="row-body" to={`/buildings/${building.id}`}>
              <strong>{building.name}</strong>
              <span className="quiet">
                {count(building.floor_count, "floor")},{" "}
                {area(building.area_m2, building.scale_estimated ? "estimate" : "user")} net. Stack, measure,
                route and place it.
              </span>
            </Link>
            {mayEdit && <ItemMenu kind="building" item={building} />}
          </li>
        ))}
      </ul>
      {naming && (
        <Dialog
          title="New building"
          verb="Create"
          action={(form) => change("POST", `projects/${project.id}/buildings`, { name: form.get("name") })}
          onClose={() => setNaming(false)}
        >
          <NameField />
          <p className="quiet">New floors go into the first building. Move them from its page.</p>
        </Dialog>
      )}
    </section>
  );
}
