import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";

import { request } from "../api/client";
import { saveFile } from "../api/files";
import { isWorking, resource } from "../api/queries";
import type { Export } from "./formats";

const POLL_MS = 700;

export const fileOf = ({ id }: { id: string }) => `/api/exports/${id}/file/`;

export interface Exports {
  order: (format: string) => void;
  cancel: (job: Export) => void;
  error: Error | null;
}

/** One's own jobs for a building. A file that was asked for here is saved as soon as it is written. */
export function useExports(building: string, subject: Record<string, string>) {
  const awaited = useRef(new Set<string>());
  const {
    data: jobs,
    dataUpdatedAt,
    refetch,
  } = useQuery({
    ...resource<Export[]>("buildings", building, "exports"),
    refetchInterval: ({ state }) => state.data?.some(isWorking) && POLL_MS,
    refetchIntervalInBackground: true,
  });
  const order = useMutation({
    mutationFn: (format: string) =>
      request<Export>("POST", `buildings/${building}/exports`, { body: { format, ...subject } }),
    onSuccess: ({ id }) => {
      awaited.current.add(id);
      return refetch();
    },
  });
  const cancel = useMutation({
    mutationFn: ({ id }: Export) => request("DELETE", `exports/${id}`),
    onSettled: () => refetch(),
  });

  useEffect(() => {
    for (const job of jobs ?? []) {
      if (job.state === "done" && awaited.current.delete(job.id)) saveFile(fileOf(job));
    }
  }, [jobs, dataUpdatedAt]);

  return { jobs: jobs ?? [], order: order.mutate, cancel: cancel.mutate, error: order.error ?? cancel.error };
}
