import { Building2, ChevronDown, FileDiff, RefreshCw } from "lucide-react";
import { Link, useLocation, useNavigate } from "react-router";

import { useFloors } from "../../api/queries";
import type { Floor } from "../../api/types";
import { BackToProject } from "../../projects/BackToProject";
import { ItemMenu } from "../../ui/ItemMenu";
import { Menu } from "../../ui/Menu";

export function Trail({ floor }: { floor: Floor }) {
  const floors = useFloors(floor.project).data ?? [];
  const { search } = useLocation();
  return (
    <>
      <BackToProject id={floor.project} />
      <h1>{floor.name}</h1>
      {floors.length > 1 && (
        <Menu label="Other floors" face={<ChevronDown />}>
          {floors.map(({ id, name }) => (
            <Link key={id} to={`/floors/${id}${search}`} aria-current={id === floor.id && "page"}>
              {name}
            </Link>
          ))}
        </Menu>
      )}
    </>
  );
}

export function FloorMenu({ floor }: { floor: Floor }) {
  const navigate = useNavigate();
  const project = `/projects/${floor.project}`;
  return (
    <ItemMenu kind="floor" item={floor} onDeleted={() => navigate(project)}>
      {floor.sheet && (
        <Link to={`${project}?again=${floor.id}`}>
          <RefreshCw /> Recognise again
        </Link>
      )}
      <Link to={`/buildings/${floor.building}`}>
        <Building2 /> Open its building
      </Link>
      <Link to={`${project}?revise=${floor.id}`}>
        <FileDiff /> Upload a revised drawing
      </Link>
    </ItemMenu>
  );
}
