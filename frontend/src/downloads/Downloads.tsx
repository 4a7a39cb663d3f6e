/** The Download button, for a building or for one of its floors. */

import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useState } from "react";

import { request, searchOf } from "../api/client";
import type { Pinned } from "../api/queries";
import { FormatDialog } from "./FormatDialog";
import type { Format } from "./formats";
import { useExports } from "./useExports";

interface Props {
  building: string;
  floor?: Pinned;
}

export function Downloads(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className="button primary" aria-label="Download" onClick={() => setOpen(true)}>
        <Download /> <span className="wide-only">Download</span>
      </button>
      {open && <DownloadDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function DownloadDialog({ building, floor, onClose }: Props & { onClose: () => void }) {
  const [isWhole, setIsWhole] = useState(false);
  const query: Record<string, string> =
    floor && !isWhole ? { floor: floor.id, revision: String(floor.revision) } : {};
  const { data, error } = useQuery({
    queryKey: ["buildings", building, "formats", query],
    queryFn: () =>
      request<{ formats: Format[]; version: string }>("GET", `buildings/${building}/formats`, { query }),
    gcTime: 0,
  });
  const exports = useExports(building, query);
  return (
    <FormatDialog
      formats={data?.formats}
      error={error}
      scope={floor && { isWhole, setIsWhole }}
      hrefOf={({ name }) => `/api/buildings/${building}/export/${name}/${searchOf(query)}`}
      jobOf={({ name }) => exports.jobs.find((job) => job.format === name && job.version === data?.version)}
      exports={exports}
      onClose={onClose}
    />
  );
}
