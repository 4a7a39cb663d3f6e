import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";

import { change } from "../api/queries";
import { Dialog, NameField } from "./Dialog";
import { Menu } from "./Menu";

const CONSEQUENCES = {
  project:
    "Its floors, drawings and files are deleted for all its members, and its share links stop working.",
  upload: "The file is deleted. Floors made from it stay, without the drawing beneath them.",
  building: "Only a building with no floors can be deleted.",
  floor:
    "The floor and its history are deleted. Its drawing stays. A shared map keeps the floor until it is published again.",
};

interface Props {
  kind: keyof typeof CONSEQUENCES;
  item: { id: string; name: string };
  onDeleted?: () => unknown;
  children?: ReactNode;
}

/** Rename and delete, for a project, an upload, a building or a floor. */
export function ItemMenu({ kind, item, onDeleted, children }: Props) {
  const [asking, setAsking] = useState<"name" | "delete">();
  const close = () => setAsking(undefined);
  const path = `${kind}s/${item.id}`;

  return (
    <>
      <Menu label={`Actions for ${item.name}`} face={<Ellipsis />}>
        {children}
        <button onClick={() => setAsking("name")}>
          <Pencil /> Rename
        </button>
        <button className="danger" onClick={() => setAsking("delete")}>
          <Trash2 /> Delete
        </button>
      </Menu>
      {asking === "name" && (
        <Dialog
          title={`Rename ${kind}`}
          verb="Save"
          action={(form) => change("PATCH", path, { name: form.get("name") })}
          onClose={close}
        >
          <NameField value={item.name} />
        </Dialog>
      )}
      {asking === "delete" && (
        <Dialog
          title={`Delete “${item.name}”?`}
          verb={`Delete ${kind}`}
          danger
          action={() => change("DELETE", path).then(onDeleted)}
          onClose={close}
        >
          <p className="quiet">{CONSEQUENCES[kind]} This cannot be undone.</p>
        </Dialog>
      )}
    </>
  );
}
