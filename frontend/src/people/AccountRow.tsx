import { Ellipsis, FolderInput, KeyRound, Shield, ShieldOff, UserCheck, UserX } from "lucide-react";
import { type ReactNode, useState } from "react";

import { change, useSession } from "../api/queries";
import { Dialog } from "../ui/Dialog";
import { count, day } from "../ui/format";
import { Menu } from "../ui/Menu";
import { Choice, Row } from "./parts";
import type { Account, ResetLink } from "./types";

interface Step {
  verb: string;
  icon: ReactNode;
  title: string;
  effect: string;
  danger?: boolean;
  fields?: ReactNode;
  action: (form: FormData) => Promise<unknown>;
}

interface Props {
  account: Account;
  all: Account[];
  onLink: (link: ResetLink) => void;
}

export function AccountRow(props: Props) {
  const { username, active, admin, last_login, sole_owner_of } = props.account;
  const isYou = useSession().data?.username === username;
  const [asking, setAsking] = useState<Step>();
  const seen = last_login ? `Last signed in ${day(last_login)}` : "Has not signed in yet";
  const left = !active && sole_owner_of > 0 ? ` · ${count(sole_owner_of, "project")} to hand over` : "";

  return (
    <Row
      name={username}
      tags={[isYou && "You", admin && "Admin", !active && "Deactivated"]}
      detail={seen + left}
      faded={!active}
    >
      {!isYou && (
        <Menu label={`Actions for ${username}`} face={<Ellipsis />}>
          {(active ? activeSteps(props) : deactivatedSteps(props)).map((step) => (
            <button
              key={step.verb}
              className={step.danger ? "danger" : undefined}
              onClick={() => setAsking(step)}
            >
              {step.icon} {step.verb}
            </button>
          ))}
        </Menu>
      )}
      {asking && (
        <Dialog {...asking} onClose={() => setAsking(undefined)}>
          <p className="quiet">{asking.effect}</p>
          {asking.fields}
        </Dialog>
      )}
    </Row>
  );
}

function activeSteps({ account: { id, username, admin, sole_owner_of }, onLink }: Props): Step[] {
  const orphans = ` They are the only owner of ${count(sole_owner_of, "project")}, which you can then hand over.`;
  return [
    {
      verb: "Make reset link",
      icon: <KeyRound />,
      title: `Reset the password of ${username}?`,
      effect:
        "Nothing changes until the link is used. Then their devices are signed out and their tokens revoked.",
      action: () => change<ResetLink>("POST", `accounts/${id}/reset-link`).then(onLink),
    },
    {
      verb: admin ? "Remove as admin" : "Make admin",
      icon: admin ? <ShieldOff /> : <Shield />,
      title: admin ? `Remove ${username} as admin?` : `Make ${username} an admin?`,
      effect: "An admin can reset any password, and so get into any account.",
      action: () => change("PATCH", `accounts/${id}`, { admin: !admin }),
    },
    {
      verb: "Deactivate",
      icon: <UserX />,
      title: `Deactivate ${username}?`,
      effect: `They are signed out at once, and their tokens and invitations are revoked. Their work stays. Their share links are paused, but other owners’ links, which they may have copied, stay live until they are revoked.${sole_owner_of ? orphans : ""}`,
      danger: true,
      action: () => change("PATCH", `accounts/${id}`, { active: false }),
    },
  ];
}

function deactivatedSteps({ account: { id, username, sole_owner_of }, all }: Props): Step[] {
  const reactivate: Step = {
    verb: "Reactivate",
    icon: <UserCheck />,
    title: `Reactivate ${username}?`,
    effect: "They can sign in with their old password, and have the roles that they had.",
    action: () => change("PATCH", `accounts/${id}`, { active: true }),
  };
  const heirs = all
    .filter(({ active }) => active)
    .map((each): [string, string] => [`${each.id}`, each.username]);
  const handOver: Step = {
    verb: "Hand over projects",
    icon: <FolderInput />,
    title: `Hand over ${count(sole_owner_of, "project")}?`,
    effect: `This covers the projects whose only owner is ${username}.`,
    fields: <Choice label="New owner" name="to" options={[["", "Choose an account"], ...heirs]} />,
    action: (form) => change("POST", `accounts/${id}/hand-over`, Object.fromEntries(form)),
  };
  return sole_owner_of ? [reactivate, handOver] : [reactivate];
}
