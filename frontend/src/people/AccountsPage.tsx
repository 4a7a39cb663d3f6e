import { Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { change, useResource } from "../api/queries";
import { Dialog } from "../ui/Dialog";
import { day } from "../ui/format";
import { Header } from "../ui/Header";
import { AccountRow } from "./AccountRow";
import { Loaded, Title } from "./parts";
import { SecretDialog } from "./SecretDialog";
import type { Account, ResetLink } from "./types";

export default function AccountsPage() {
  const accounts = useResource<Account[]>("accounts");
  const [adding, setAdding] = useState(false);
  const [link, setLink] = useState<ResetLink>();

  return (
    <>
      <Header title="Accounts" trail={<Link to="/">Projects</Link>} />
      <Loaded query={accounts} failure="The accounts could not be loaded">
        {(loaded) => (
          <>
            <Title
              title="Accounts"
              about="Everyone on this server. Each project's owners choose its members."
            >
              <button className="button primary" onClick={() => setAdding(true)}>
                <Plus /> Add account
              </button>
            </Title>
            <ul className="rows">
              {loaded.map((account) => (
                <AccountRow key={account.id} account={account} all={loaded} onLink={setLink} />
              ))}
            </ul>
          </>
        )}
      </Loaded>
      {adding && (
        <Dialog
          title="Add an account"
          verb="Add"
          action={(form) => change<ResetLink>("POST", "accounts", Object.fromEntries(form))}
          onDone={(made) => {
            setAdding(false);
            setLink(made);
          }}
          onClose={() => setAdding(false)}
        >
          <p className="quiet">You get a link to pass on, at which they choose their own password.</p>
          <label className="field">
            Username
            <input name="username" required maxLength={150} autoComplete="off" autoCapitalize="none" />
          </label>
        </Dialog>
      )}
      {link && (
        <SecretDialog
          title={`Send this link to ${link.account.username}`}
          label="Link"
          secret={link.url}
          onClose={() => setLink(undefined)}
        >
          Whoever opens it can set the account's password, once, until {day(link.expires)}.
        </SecretDialog>
      )}
    </>
  );
}
