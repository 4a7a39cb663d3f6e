/** What a link opens: the map, or the reason why not. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { Link2Off, LockKeyhole } from "lucide-react";
import type { ReactNode } from "react";

import { ApiError } from "../../api/client";
import { cache } from "../../api/queries";
import { Failure, Notice, Waiting } from "../../ui/States";
import type { Published } from "../types";
import { SharedMap } from "./SharedMap";
import { ask, isFramed, unlock } from "./visit";

// A map that is left open goes dark, or shows a new publication, within this time.
const CHECK_MS = 20_000;

/** A refusal is an answer, which takes the map's place. After any other failure the map stays. */
async function enter(): Promise<Published | "locked" | "dead"> {
  try {
    // A visitor is told of no project.
    return { ...((await (await ask("map")).json()) as Published), project: "" };
  } catch (error) {
    if (!(error instanceof ApiError) || ![403, 404].includes(error.status)) throw error;
    cache.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== "shared" });
    return error.status === 403 ? "locked" : "dead";
  }
}

export function Entrance() {
  const { data, error, refetch } = useQuery({
    queryKey: ["shared"],
    queryFn: enter,
    refetchInterval: CHECK_MS,
  });
  if (data === "locked") return <Locked />;
  if (data === "dead") {
    return (
      <Card icon={<Link2Off />} title="This link no longer works">
        <p className="quiet">
          It has expired or been withdrawn, or part of it is missing. Ask whoever sent it for a new one.
        </p>
      </Card>
    );
  }
  if (data) return <SharedMap building={data} />;
  return error ? <Failure title="This map could not be opened" error={error} retry={refetch} /> : <Waiting />;
}

function Locked() {
  const guess = useMutation({ mutationFn: unlock });
  return (
    <Card icon={<LockKeyhole />} title="This map has a password">
      <p className="quiet">Whoever sent you the link can tell you what it is.</p>
      {isFramed ? (
        // In a frame nobody can see who is asking, and the page round it could pose as this form.
        <a className="button primary" href={location.href} target="_blank" rel="noreferrer">
          Open the map in a new tab
        </a>
      ) : (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            guess.mutate(new FormData(event.currentTarget));
          }}
        >
          <label className="field">
            Password
            <input type="password" name="password" required autoFocus autoComplete="off" />
          </label>
          <Notice error={guess.error} />
          <button className="button primary" disabled={guess.isPending}>
            Open the map
          </button>
        </form>
      )}
    </Card>
  );
}

function Card({ icon, title, children }: { icon: ReactNode; title: string; children: ReactNode }) {
  return (
    <div className="account">
      <main className="account-card">
        {icon}
        <h1>{title}</h1>
        {children}
      </main>
    </div>
  );
}
