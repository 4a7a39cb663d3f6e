import { keepPreviousData, useMutation, useQueries, useQuery } from "@tanstack/react-query";
import { use, useEffect, useRef } from "react";

import { request } from "../api/client";
import { useLiveProject } from "../api/live";
import { cache, change, refresh, REVISION_KEPT_MS, useResource } from "../api/queries";
import type { Plan } from "../api/types";
import { type FloorMeshes, readFloor } from "./meshes";
import { SourceContext } from "./source";
import type { Building, Contents, ListedBuilding, Shown, ShownLevel } from "./types";

// A run of edits has the building fetched once.
const QUIET_MS = 300;
const NOTHING: Contents = { rooms: [], pins: [] };

export const useBuildings = (projectId: string) =>
  useResource<ListedBuilding[]>("projects", projectId, "buildings");

export const waitingIn = ({ floors }: Shown) =>
  floors.filter(({ alignment }) => alignment === "waiting").map(({ id }) => id);

/** Something that is worked out from a building. Routes are refused while floors wait, whatever the version. */
export function useDerived<T>(building: Shown, path: string, query: Record<string, string> | null = {}) {
  const { read } = use(SourceContext);
  return useQuery({
    queryKey: ["revisions", building.id, building.version, waitingIn(building), path, query],
    queryFn: () => read<T>(`buildings/${building.id}/${path}`, { query: query! }),
    enabled: query !== null,
    staleTime: Infinity,
    gcTime: REVISION_KEPT_MS,
    placeholderData: query ? keepPreviousData : undefined,
  });
}

/** Its rooms and pins, which are none until they have come. */
export function useContents(building: Shown) {
  const { data, error, isFetching, refetch } = useDerived<Contents>(building, "rooms");
  return { ...(data ?? NOTHING), isLoaded: Boolean(data), error, isFetching, refetch };
}

export function useLevelPlan({ id, revision }: ShownLevel) {
  const { read } = use(SourceContext);
  return useQuery({
    queryKey: ["revisions", id, revision, "plan"],
    queryFn: () => read<Plan>(`floors/${id}/plan`, { revision }),
    staleTime: Infinity,
    gcTime: REVISION_KEPT_MS,
  });
}

// The server builds one floor at a time, so asking for all at once would only make the first wait for the last.
let turn: Promise<unknown> = Promise.resolve();

function gathered(results: { data?: FloorMeshes; error: Error | null }[]) {
  return { meshes: results.map(({ data }) => data), error: results.find(({ error }) => error)?.error };
}

/** In the order of the floors. Each is fetched again only when that floor has changed. */
export function useMeshes(building: Shown) {
  const { read, visiting } = use(SourceContext);
  return useQueries({
    queries: building.floors.map(({ id, revision, height_m }) => ({
      queryKey: ["revisions", id, revision, "meshes", height_m],
      queryFn: ({ signal }: { signal: AbortSignal }) => {
        // A shared map's floors are built already.
        const file = (visiting ? Promise.resolve() : turn).then(() => {
          signal.throwIfAborted();
          const options = { as: "arraybuffer", query: { floor: id } } as const;
          return read<ArrayBuffer>(`buildings/${building.id}/model`, options);
        });
        turn = file.catch(() => null);
        return file.then((content) => readFloor(id, content));
      },
      staleTime: Infinity,
      gcTime: REVISION_KEPT_MS,
      structuralSharing: false,
    })),
    combine: gathered,
  });
}

/** A change is pending until the building shows it, so that the next is never worked out from the old state. */
export function useChange({ id }: Building) {
  return useMutation({
    mutationFn: (asked: Parameters<typeof change>) => change(...asked),
    onSuccess: () =>
      cache.refetchQueries({ queryKey: ["buildings", id], exact: true }, { cancelRefetch: false }),
  });
}

/** Whether the building is being kept up to date. */
export function useLiveBuilding({ id, project }: Building): boolean {
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  return useLiveProject(project, (news) => {
    if (news.type === "upload") return;
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => void refresh("buildings", id), QUIET_MS);
  });
}

/** Has the server align the floors that wait for it, once for each state of the building. */
export function useAligning(building: Building, mayEdit: boolean) {
  const waiting = waitingIn(building);
  return useQuery({
    queryKey: ["revisions", building.id, building.version, "align", waiting],
    queryFn: async () => {
      try {
        cache.setQueryData(
          ["buildings", building.id],
          await request("POST", `buildings/${building.id}/align`),
        );
        return true;
      } finally {
        void refresh("buildings", building.id);
      }
    },
    enabled: mayEdit && waiting.length > 0,
    staleTime: Infinity,
    gcTime: 0,
  });
}
