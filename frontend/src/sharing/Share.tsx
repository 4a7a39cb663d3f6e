/** An owner's Share button, and its dialog: what is published, and the links to it. */

import "./sharing.css";

import { useQuery } from "@tanstack/react-query";
import { Plus, Share2 } from "lucide-react";
import { useState } from "react";

import { request } from "../api/client";
import { change } from "../api/queries";
import type { Building } from "../building/types";
import { Dialog } from "../ui/Dialog";
import { count, moment } from "../ui/format";
import { Modal } from "../ui/Modal";
import { Notice, Waiting } from "../ui/States";
import { LinkDialog } from "./LinkDialog";
import { LinkRow } from "./LinkRow";
import { PublishDialog } from "./PublishDialog";
import type { Sharing } from "./types";

export function Share({ building }: { building: Building }) {
  const [open, setOpen] = useState(false);
  const { data, error } = useQuery({
    queryKey: ["buildings", building.id, "sharing", building.version],
    queryFn: () => request<Sharing>("GET", `buildings/${building.id}/sharing`),
    placeholderData: (earlier) => earlier,
  });
  const paused = data?.links.some(({ state }) => state === "paused") ? "A link is paused" : undefined;
  const heed = data?.outdated ? "The draft has changed since it was published" : paused;
  return (
    <>
      <button className="button share" aria-label="Share" title={heed} onClick={() => setOpen(true)}>
        <Share2 /> <span className="wide-only">Share</span> {heed && <i />}
      </button>
      {open && (
        <ShareDialog building={building} sharing={data} error={error} onClose={() => setOpen(false)} />
      )}
    </>
  );
}

interface Props {
  building: Building;
  sharing?: Sharing;
  error: Error | null;
  onClose: () => void;
}

function ShareDialog({ building, sharing, error, onClose }: Props) {
  const [step, setStep] = useState<"publish" | "withdraw" | "link">();
  const back = () => setStep(undefined);
  const publication = sharing?.publication;
  const links = sharing?.links.filter(({ state }) => state !== "revoked") ?? [];

  return (
    <Modal title={`Share ${building.name}`} className="sharing" onClose={onClose}>
      <Notice error={error} />
      {!sharing && !error && <Waiting />}
      {sharing && (
        <section className="publication" aria-label="Publication">
          <div>
            <strong>{publication ? `Published ${moment(publication.created)}` : "Not published"}</strong>
            <p className="quiet">
              {publication
                ? "Links show the building as it was then."
                : "Publish a snapshot, then make links that need no account. Later edits stay private."}
            </p>
          </div>
          <button
            className={`button ${!publication || sharing.outdated ? "primary" : ""}`}
            onClick={() => setStep("publish")}
          >
            {publication ? "Publish again" : "Publish"}
          </button>
        </section>
      )}
      {sharing?.outdated && (
        <p className="heed">
          The draft has changed since. Until you publish again, links show the earlier state, even of rooms
          that you have now hidden.
        </p>
      )}
      {publication && publication.cut_off > 0 && (
        <p className="heed">
          Visitors get no route to {count(publication.cut_off, "room")}, since the only way there is through a
          hidden one.
        </p>
      )}
      {publication && (
        <>
          <header>
            <h3>Links</h3>
            <button className="button small" onClick={() => setStep("link")}>
              <Plus /> New link
            </button>
          </header>
          {links.length === 0 && (
            <p className="quiet">
              Nobody can see it yet. Make a link for each audience, so that you can revoke one alone.
            </p>
          )}
          <ul aria-label="Links">
            {links.map((link) => (
              <LinkRow key={link.id} building={building} link={link} />
            ))}
          </ul>
          <button className="link" onClick={() => setStep("withdraw")}>
            Stop sharing
          </button>
        </>
      )}
      {step === "publish" && <PublishDialog building={building} sharing={sharing!} onClose={back} />}
      {step === "link" && <LinkDialog building={building} onClose={back} />}
      {step === "withdraw" && (
        <Dialog
          title="Stop sharing?"
          verb="Stop sharing"
          danger
          onClose={back}
          action={() => change("DELETE", `buildings/${building.id}/publication`)}
        >
          <p>
            The published copy is deleted and every link is revoked, printed codes too. The draft stays as it
            is.
          </p>
        </Dialog>
      )}
    </Modal>
  );
}
