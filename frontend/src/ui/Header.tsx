import { KeyRound, ListChecks, LogOut, SquareTerminal, Users } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { csrfToken } from "../api/client";
import { useSession } from "../api/queries";
import { Menu } from "./Menu";

interface Props {
  title: string;
  trail?: ReactNode;
  children?: ReactNode;
}

export function Header({ title, trail, children }: Props) {
  const { username = "", admin = false } = useSession().data ?? {};
  return (
    <header className="bar">
      <title>{`${title} · planlift`}</title>
      <Link className="brand" to="/" aria-label="planlift: all projects">
        <img src="/static/mark.svg" alt="" width={26} height={26} />
        <span>planlift</span>
      </Link>
      <div className="trail">{trail}</div>
      {children}
      <Menu label="Account" className="avatar" face={[...username][0]?.toUpperCase()}>
        <p className="quiet">Signed in as {username}</p>
        <Link to="/jobs">
          <ListChecks /> Jobs
        </Link>
        {admin && (
          <Link to="/admin">
            <Users /> Accounts
          </Link>
        )}
        <Link to="/tokens">
          <SquareTerminal /> API tokens
        </Link>
        <a href="/accounts/password/">
          <KeyRound /> Change password
        </a>
        <form method="post" action="/accounts/logout/">
          <input type="hidden" name="csrfmiddlewaretoken" value={csrfToken()} />
          <button>
            <LogOut /> Sign out
          </button>
        </form>
      </Menu>
    </header>
  );
}
