import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { change, useProjects } from "../api/queries";
import type { Project } from "../api/types";
import { Dialog, NameField } from "../ui/Dialog";
import { count, day } from "../ui/format";
import { Header } from "../ui/Header";
import { ItemMenu } from "../ui/ItemMenu";
import { Failure, Notice, Waiting } from "../ui/States";
import { Card } from "./Card";
import { Illustration } from "./Illustration";

export function ProjectsPage() {
  const projects = useProjects();
  const navigate = useNavigate();
  const [naming, setNaming] = useState(false);

  async function create(name: unknown, withSample = false) {
    const project = await change<Project>("POST", "projects", { name });
    if (withSample) await change("POST", `projects/${project.id}/uploads/sample`);
    await navigate(`/projects/${project.id}`);
  }

  const sample = useMutation({ mutationFn: () => create("Sample project", true) });
  const newProject = (
    <button className="button primary" onClick={() => setNaming(true)}>
      <Plus /> New project
    </button>
  );

  function content() {
    if (!projects.data) {
      if (!projects.error) return <Waiting />;
      return (
        <Failure title="Your projects could not be loaded" error={projects.error} retry={projects.refetch} />
      );
    }
    if (projects.data.length === 0) {
      return (
        <div className="welcome">
          <Illustration />
          <h1>From a drawing to a building model</h1>
          <p className="quiet">
            Make a project and drop in your floor plans. planlift finds the rooms, walls, doors and windows,
            and shows them in 2D and 3D.
          </p>
          <div className="actions">
            {newProject}
            <button className="button" disabled={sample.isPending} onClick={() => sample.mutate()}>
              Try the sample plan
            </button>
          </div>
          <Notice error={sample.error} />
        </div>
      );
    }
    return (
      <>
        <div className="page-title">
          <h1>Projects</h1>
          {newProject}
        </div>
        <ul className="cards">
          {projects.data.map((project) => (
            <Card
              key={project.id}
              to={`/projects/${project.id}`}
              name={project.name}
              detail={`${count(project.floor_count, "floor")} · ${day(project.created)}${project.role === "owner" ? "" : ` · ${project.role}`}`}
              pictureOf={project.first_floor ? { id: project.first_floor } : null}
              menu={project.role === "owner" && <ItemMenu kind="project" item={project} />}
            />
          ))}
        </ul>
      </>
    );
  }

  return (
    <>
      <Header title="Projects" />
      <main className="page">{content()}</main>
      {naming && (
        <Dialog
          title="New project"
          verb="Create"
          action={(form) => create(form.get("name"))}
          onClose={() => setNaming(false)}
        >
          <NameField hint="A building or a site" />
        </Dialog>
      )}
    </>
  );
}
