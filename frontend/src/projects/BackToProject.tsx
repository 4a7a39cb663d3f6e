import { ChevronLeft } from "lucide-react";
import { Link } from "react-router";

import { useProject } from "../api/queries";

export function BackToProject({ id }: { id: string }) {
  const name = useProject(id).data?.name;
  return (
    <Link to={`/projects/${id}`} aria-label={`Back to ${name ?? "the project"}`}>
      <ChevronLeft className="narrow-only" />
      <span className="wide-only">{name ?? "Project"}</span>
    </Link>
  );
}
