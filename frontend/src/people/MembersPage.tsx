import { useMutation } from "@tanstack/react-query";
import { LogOut, UserMinus, UserPlus } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate, useParams } from "react-router";

import { useLiveProject } from "../api/live";
import { change, useProject, useResource, useSession } from "../api/queries";
import type { Project } from "../api/types";
import { Dialog } from "../ui/Dialog";
import { Header } from "../ui/Header";
import { Notice, Reconnecting } from "../ui/States";
import { Invitations, InviteDialog } from "./Invitations";
import { Loaded, Row, Title } from "./parts";
import { ROLES } from "./roles";
import type { Member, Role } from "./types";

export default function MembersPage() {
  const id = useParams().projectId!;
  const project = useProject(id);
  return (
    <>
      <Header title="Members" trail={<Link to={`/projects/${id}`}>{project.data?.name ?? "Project"}</Link>} />
      <Loaded query={project} failure="This project could not be opened">
        {(loaded) => <Members project={loaded} />}
      </Loaded>
    </>
  );
}

function Members({ project }: { project: Project }) {
  const connected = useLiveProject(project.id);
  const members = useResource<Member[]>("projects", project.id, "members");
  const [inviting, setInviting] = useState(false);
  const manages = project.role === "owner";
  const owners = members.data?.filter(({ role, active }) => role === "owner" && active) ?? [];

  return (
    <>
      <Title title="Members" about="Only these people can open this project.">
        {manages && (
          <button className="button primary" onClick={() => setInviting(true)}>
            <UserPlus /> Invite
          </button>
        )}
      </Title>
      <Notice error={members.error} />
      {members.data && (
        <ul className="rows" aria-label="Members">
          {members.data.map((member) => (
            <MemberRow
              key={member.id}
              project={project}
              member={member}
              lastOwner={owners.length === 1 && owners[0] === member}
            />
          ))}
        </ul>
      )}
      {manages && <Invitations projectId={project.id} />}
      {inviting && <InviteDialog projectId={project.id} onClose={() => setInviting(false)} />}
      <Reconnecting connected={connected} />
    </>
  );
}

function MemberRow({ project, member, lastOwner }: { project: Project; member: Member; lastOwner: boolean }) {
  const isYou = useSession().data?.username === member.username;
  const navigate = useNavigate();
  const [asking, setAsking] = useState<"removal" | Role>();
  const close = () => setAsking(undefined);
  const path = `projects/${project.id}/members/${member.id}`;
  const setRole = (role: Role) => change<Member>("PATCH", path, { role });
  const changing = useMutation({ mutationFn: setRole });
  const manages = project.role === "owner" && !lastOwner;
  const removal = isYou ? "Leave the project" : `Remove ${member.username}`;

  return (
    <Row
      name={member.username}
      tags={[isYou && "You", !member.active && "Deactivated"]}
      detail={
        changing.error?.message ??
        (lastOwner && isYou ? "To leave, first make someone else an owner" : ROLES[member.role].powers)
      }
      faded={!member.active}
    >
      {manages ? (
        <select
          aria-label={`Role of ${member.username}`}
          value={changing.isPending ? changing.variables : member.role}
          onChange={({ target }) => (isYou ? setAsking : changing.mutate)(target.value as Role)}
        >
          {Object.entries(ROLES).map(([role, { title }]) => (
            <option key={role} value={role}>
              {title}
            </option>
          ))}
        </select>
      ) : (
        <span className="role">{ROLES[member.role].title}</span>
      )}
      {manages || (isYou && !lastOwner) ? (
        <button
          className="button icon"
          aria-label={removal}
          title={removal}
          onClick={() => setAsking("removal")}
        >
          {isYou ? <LogOut /> : <UserMinus />}
        </button>
      ) : (
        <span className="no-button" />
      )}
      {asking === "removal" && (
        <Dialog
          title={isYou ? `Leave “${project.name}”?` : `${removal}?`}
          verb={isYou ? "Leave" : "Remove"}
          danger
          action={() => change("DELETE", path).then(() => isYou && navigate("/"))}
          onClose={close}
        >
          <p className="quiet">
            {isYou ? "You need a new invitation to come back. Your" : "They lose access at once. Their"}{" "}
            uploads and edits stay.
            {member.role === "owner"
              ? ` Share links that ${isYou ? "you" : "they"} made are paused, printed codes too, until an owner resumes them. Other owners’ links stay live until they are revoked, and ${isYou ? "you" : "they"} may have copied those.`
              : ` Any share link that ${isYou ? "you" : "they"} hold stays live until an owner revokes it.`}
          </p>
        </Dialog>
      )}
      {asking && asking !== "removal" && (
        <Dialog title="Stop being an owner?" verb="Step down" action={() => setRole(asking)} onClose={close}>
          <p className="quiet">Only another owner can undo this. Your unused invitations are revoked.</p>
        </Dialog>
      )}
    </Row>
  );
}
