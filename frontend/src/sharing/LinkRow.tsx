import { Code, ExternalLink, QrCode } from "lucide-react";
import { useState } from "react";

import { change } from "../api/queries";
import type { Building } from "../building/types";
import { Dialog } from "../ui/Dialog";
import { day } from "../ui/format";
import { CopyButton } from "./CopyButton";
import { LinkDialog } from "./LinkDialog";
import { LocalOnly } from "./LocalOnly";
import type { ShareLink } from "./types";

/** Written by the browser, so that any name stays text. */
function snippet(url: string, name: string): string {
  const frame = document.createElement("iframe");
  Object.assign(frame, {
    src: url,
    title: `Map of ${name}`,
    width: "100%",
    height: "600",
    allow: "clipboard-write",
  });
  return frame.outerHTML;
}

export function LinkRow({ building, link }: { building: Building; link: ShareLink }) {
  const [step, setStep] = useState<"change" | "resume" | "revoke">();
  const [embedding, setEmbedding] = useState(false);
  const back = () => setStep(undefined);
  const [url, isLive] = [link.url!, link.state === "live"];
  const terms = [
    `${link.state === "expired" ? "Ended" : "Until"} ${day(link.expires)}`,
    link.has_password && "Password",
    link.downloads && "Downloads",
    link.author && `By ${link.author}`,
  ];

  return (
    <li aria-label={link.name}>
      <header>
        <div>
          <strong>{link.name}</strong>{" "}
          {!isLive && <span className="badge">{link.state === "paused" ? "Paused" : "Expired"}</span>}
          <p className="quiet">{terms.filter(Boolean).join(" · ")}</p>
        </div>
        <button className="link" onClick={() => setStep("change")}>
          Change
        </button>
        <button className="link" onClick={() => setStep("revoke")}>
          Revoke
        </button>
      </header>
      {isLive && (
        <div className="doings">
          <CopyButton text={url} label="Copy link" />
          <a className="button small" href={url} target="_blank" rel="noreferrer">
            <ExternalLink /> Open
          </a>
          <a className="button small" href={url.replace("#", "?sign=1#")} target="_blank" rel="noreferrer">
            <QrCode /> QR sign
          </a>
          <button className="button small" aria-expanded={embedding} onClick={() => setEmbedding(!embedding)}>
            <Code /> Embed
          </button>
        </div>
      )}
      {isLive && embedding && (
        <div className="embed">
          <code>{snippet(url, building.name)}</code>
          <p className="quiet">
            {link.has_password
              ? "The frame will only offer to open the map in its own tab, where people can see who asks for the password."
              : "Anyone who can read that page can use this link."}
          </p>
          <CopyButton text={snippet(url, building.name)} label="Copy code" />
        </div>
      )}
      {isLive && <LocalOnly url={url} />}
      {link.state === "paused" && (
        <p className="heed">
          It shows nothing, because {link.author ?? "its author"} has lost access to this project.{" "}
          <button className="link" onClick={() => setStep("resume")}>
            Resume
          </button>
        </p>
      )}
      {step === "resume" && (
        <Dialog
          title={`Resume “${link.name}”?`}
          verb="Resume"
          onClose={back}
          action={() => change("PATCH", `share-links/${link.id}`, {})}
        >
          <p>It works again at the same address, which its author may have kept.</p>
        </Dialog>
      )}
      {step === "change" && <LinkDialog building={building} link={link} onClose={back} />}
      {step === "revoke" && (
        <Dialog
          title={`Revoke “${link.name}”?`}
          verb="Revoke"
          danger
          onClose={back}
          action={() => change("DELETE", `share-links/${link.id}`)}
        >
          <p>It stops working at once and for good, in printed codes and embedded maps too.</p>
        </Dialog>
      )}
    </li>
  );
}
