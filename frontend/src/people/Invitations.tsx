import { useMutation } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { useState } from "react";

import { change, useResource } from "../api/queries";
import { Dialog } from "../ui/Dialog";
import { count, day } from "../ui/format";
import { Notice } from "../ui/States";
import { Choice, Row } from "./parts";
import { ROLES } from "./roles";
import { SecretDialog } from "./SecretDialog";
import type { Invitation } from "./types";

export function Invitations({ projectId }: { projectId: string }) {
  const waiting = useResource<Invitation[]>("projects", projectId, "invitations").data;
  const revoke = useMutation({
    mutationFn: (id: string) => change("DELETE", `projects/${projectId}/invitations/${id}`),
  });
  if (!waiting?.length) return null;

  return (
    <section aria-label="Invitations">
      <h2>Invitations</h2>
      <Notice error={revoke.error} />
      <ul className="rows">
        {waiting.map(({ id, note, role, author, expires }) => (
          <Row
            key={id}
            name={note || "Invitation"}
            icon={<Link2 />}
            detail={`${ROLES[role].title} · from ${author} · expires ${day(expires)}`}
          >
            <button className="button small" disabled={revoke.isPending} onClick={() => revoke.mutate(id)}>
              Revoke
            </button>
          </Row>
        ))}
      </ul>
    </section>
  );
}

type Issued = Invitation & { url: string };

export function InviteDialog({ projectId, onClose }: { projectId: string; onClose: () => void }) {
  const [made, setMade] = useState<Issued>();
  if (made) {
    return (
      <SecretDialog title="Send this link" label="Link" secret={made.url} onClose={onClose}>
        It lets one person join as {made.role === "viewer" ? "a" : "an"} {made.role}, until{" "}
        {day(made.expires)}.
      </SecretDialog>
    );
  }
  return (
    <Dialog
      title="Invite someone"
      verb="Make link"
      action={(form) => change<Issued>("POST", `projects/${projectId}/invitations`, Object.fromEntries(form))}
      onDone={setMade}
      onClose={onClose}
    >
      <label className="field">
        Who is it for?
        <input name="note" maxLength={100} placeholder="Optional. Only owners see this" autoComplete="off" />
      </label>
      <Choice
        label="Role"
        name="role"
        options={Object.entries(ROLES).map(([role, { title, powers }]) => [
          role,
          `${title}: ${powers.toLowerCase()}`,
        ])}
      />
      <Choice
        label="Expires after"
        name="days"
        initial="7"
        options={[1, 7, 30].map((days) => [String(days), count(days, "day")])}
      />
    </Dialog>
  );
}
