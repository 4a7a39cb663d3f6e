import { useMutation } from "@tanstack/react-query";
import { Ban, CircleAlert, CircleCheck, Clock, Download, LoaderCircle, RotateCw, X } from "lucide-react";
import { Link } from "react-router";

import { change, isWorking } from "../api/queries";
import { fileOf } from "../downloads/useExports";
import { Steps } from "../projects/Progress";
import { count, moment } from "../ui/format";
import { Notice } from "../ui/States";
import type { Work } from "./types";

const ICONS = {
  running: <LoaderCircle className="spin" />,
  waiting: <Clock />,
  failed: <CircleAlert />,
  cancelled: <Ban />,
  done: <CircleCheck />,
};

function standing({ kind, state, pages, pages_done }: Work): string {
  const running = kind === "export" ? "Writing" : pages > pages_done ? "Recognising" : "Reading";
  const words = { running, waiting: "Waiting", failed: "Failed", cancelled: "Cancelled", done: "Done" }[
    state
  ];
  return pages > 1 ? `${words} · ${pages_done} of ${count(pages, "page")}` : words;
}

export function JobRow({ job }: { job: Work }) {
  const act = useMutation({ mutationFn: (verb: string) => change("POST", `jobs/${job.id}/${verb}`) });
  const button = (verb: "Cancel" | "Retry") => (
    <button
      className="button small"
      aria-label={`${verb} ${job.name}`}
      disabled={act.isPending}
      onClick={() => act.mutate(verb.toLowerCase())}
    >
      {verb === "Cancel" ? <X /> : <RotateCw />} {verb}
    </button>
  );

  return (
    <li className="row" data-state={job.state}>
      <div className="row-picture">{ICONS[job.state]}</div>
      <div className="row-body">
        <strong title={job.name}>{job.name}</strong>
        <p className="quiet">
          {job.kind === "export" ? "Export from " : "Upload to "}
          <Link to={`/projects/${job.project}`}>{job.project_name}</Link>
          {job.author && ` · ${job.author}`} · {moment(job.created)}
        </p>
        {isWorking(job) ? (
          <Steps label={standing(job)} steps={1} done={job.done} />
        ) : (
          job.reasons.length === 0 && <p className="quiet">{standing(job)}</p>
        )}
        {job.reasons.map((reason) => (
          <p key={reason} className="field-error">
            {reason}
          </p>
        ))}
        <Notice error={act.error} />
      </div>
      <div className="job-actions">
        {job.may_retry && button("Retry")}
        {job.may_cancel && button("Cancel")}
        {job.kind === "export" && job.state === "done" && (
          <a className="button small" href={fileOf(job)} download>
            <Download /> Download
          </a>
        )}
      </div>
    </li>
  );
}
