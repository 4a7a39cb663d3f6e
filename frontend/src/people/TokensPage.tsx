import { Plus, SquareTerminal } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { change, useResource } from "../api/queries";
import { Dialog, NameField } from "../ui/Dialog";
import { day } from "../ui/format";
import { Header } from "../ui/Header";
import { Choice, Loaded, Row, Title } from "./parts";
import { SecretDialog } from "./SecretDialog";
import type { Token } from "./types";

export default function TokensPage() {
  const tokens = useResource<Token[]>("tokens");
  const [making, setMaking] = useState(false);
  const [secret, setSecret] = useState<string>();
  const about = (
    <>
      A token lets a script work in your projects, as you. See the <Link to="/api/docs">API reference</Link>.
    </>
  );

  function create(form: FormData) {
    const days = form.get("days");
    return change<{ secret: string }>("POST", "tokens", {
      name: form.get("name"),
      read_only: form.get("access") === "read",
      days: days === "never" ? null : days,
    });
  }

  return (
    <>
      <Header title="API tokens" trail={<Link to="/">Projects</Link>} />
      <Loaded query={tokens} failure="Your tokens could not be loaded">
        {(loaded) => (
          <>
            <Title title="API tokens" about={about}>
              <button className="button primary" onClick={() => setMaking(true)}>
                <Plus /> New token
              </button>
            </Title>
            {loaded.length === 0 ? (
              <p className="placeholder">
                No tokens yet. Make one for each script, so that each can be revoked alone.
              </p>
            ) : (
              <ul className="rows">
                {loaded.map((token) => (
                  <TokenRow key={token.id} token={token} nowMs={tokens.dataUpdatedAt} />
                ))}
              </ul>
            )}
          </>
        )}
      </Loaded>
      {making && (
        <Dialog
          title="New token"
          verb="Make token"
          action={create}
          onDone={(made) => {
            setMaking(false);
            setSecret(made.secret);
          }}
          onClose={() => setMaking(false)}
        >
          <NameField hint="What will use it" maxLength={100} />
          <Choice
            label="Access"
            name="access"
            options={[
              ["write", "Read and change"],
              ["read", "Read only"],
            ]}
          />
          <Choice
            label="Expires after"
            name="days"
            initial="90"
            options={[
              ["7", "7 days"],
              ["90", "90 days"],
              ["365", "1 year"],
              ["never", "Never"],
            ]}
          />
        </Dialog>
      )}
      {secret && (
        <SecretDialog
          title="Your new token"
          label="Token"
          secret={secret}
          onClose={() => setSecret(undefined)}
        >
          Send it as <code>Authorization: Bearer TOKEN</code>, and guard it like a password.
        </SecretDialog>
      )}
    </>
  );
}

function TokenRow({ token, nowMs }: { token: Token; nowMs: number }) {
  const [revoking, setRevoking] = useState(false);
  const expired = token.expires !== null && Date.parse(token.expires) <= nowMs;
  const used = token.last_used ? `Last used ${day(token.last_used)}` : "Never used";
  const ends = token.expires ? `${expired ? "expired" : "expires"} ${day(token.expires)}` : "never expires";

  return (
    <Row
      name={token.name}
      icon={<SquareTerminal />}
      tags={[token.read_only && "Read only", expired && "Expired"]}
      detail={`${used} · ${ends}`}
      faded={expired}
    >
      <button className="button small" onClick={() => setRevoking(true)}>
        Revoke
      </button>
      {revoking && (
        <Dialog
          title={`Revoke “${token.name}”?`}
          verb="Revoke token"
          danger
          action={() => change("DELETE", `tokens/${token.id}`)}
          onClose={() => setRevoking(false)}
        >
          <p className="quiet">Whatever uses it stops working at once. This cannot be undone.</p>
        </Dialog>
      )}
    </Row>
  );
}
