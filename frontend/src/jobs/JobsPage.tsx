import "./jobs.css";

import { useQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { Link } from "react-router";

import { isWorking, resource } from "../api/queries";
import { Header } from "../ui/Header";
import { Failure, Reconnecting, Waiting } from "../ui/States";
import { JobRow } from "./JobRow";
import type { Work, Workload } from "./types";

// Sockets belong to one project and this page spans them all, so it asks.
const BUSY_CHECK_MS = 1500;
const IDLE_CHECK_MS = 8000;

const SECTIONS: [string, (job: Work) => boolean][] = [
  ["In progress", isWorking],
  ["Failed", ({ state }) => state === "failed"],
  ["Finished", ({ state }) => state === "done" || state === "cancelled"],
];

export default function JobsPage() {
  const { data, error, refetch } = useQuery({
    ...resource<Workload>("jobs"),
    refetchInterval: ({ state }) => (state.data?.jobs.some(isWorking) ? BUSY_CHECK_MS : IDLE_CHECK_MS),
  });

  function content() {
    if (!data)
      return error ? (
        <Failure title="The jobs could not be loaded" error={error} retry={refetch} />
      ) : (
        <Waiting />
      );
    if (data.jobs.length === 0) {
      return (
        <div className="state">
          <ListChecks />
          <h2>No jobs yet</h2>
          <p className="quiet">Drawings that are being recognised, and your exports, are listed here.</p>
          <Link className="button" to="/">
            Go to your projects
          </Link>
        </div>
      );
    }
    return (
      <>
        <h1>Jobs</h1>
        {!data.worker_running && data.jobs.some(isWorking) && (
          <p className="notice" role="alert">
            No worker is running. These jobs are kept, and go on once the admin starts one.
          </p>
        )}
        {SECTIONS.map(([title, belongs]) => {
          const jobs = data.jobs.filter(belongs);
          return (
            jobs.length > 0 && (
              <section key={title} aria-label={title}>
                <h2>
                  {title} <span className="quiet">{jobs.length}</span>
                </h2>
                <ul className="rows">
                  {jobs.map((job) => (
                    <JobRow key={job.id} job={job} />
                  ))}
                </ul>
              </section>
            )
          );
        })}
        <Reconnecting connected={!error} />
      </>
    );
  }

  return (
    <>
      <Header title="Jobs" />
      <main className="page jobs">{content()}</main>
    </>
  );
}
