/** The server's state, cached by API path. */

import { keepPreviousData, QueryClient, useQuery } from "@tanstack/react-query";

import type { Upload } from "../projects/types";
import { ApiError, request } from "./client";
import type { Floor, Project, RoomField, Session, Worklist } from "./types";

export const cache = new QueryClient({
  defaultOptions: {
    // A server on this machine answers even when the browser believes that it is offline.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && !(error instanceof ApiError && error.status >= 400),
    },
    mutations: { networkMode: "always" },
  },
});

export function resource<T>(...path: string[]) {
  return { queryKey: path, queryFn: () => request<T>("GET", path.join("/")) };
}

export function useResource<T>(...path: string[]) {
  return useQuery(resource<T>(...path));
}

export const useSession = () => useResource<Session>("session");
export const useProjects = () => useResource<Project[]>("projects");
export const useProject = (id: string) => useResource<Project>("projects", id);
export const useFloors = (projectId: string) => useResource<Floor[]>("projects", projectId, "floors");
export const useFloor = (id: string) => useResource<Floor>("floors", id);
export const useRoomFields = (projectId: string) => useResource<RoomField[]>("projects", projectId, "fields");
export const useUses = () => useQuery({ ...resource<string[]>("uses"), staleTime: Infinity });

export const mayEditIn = (project?: Project) => project?.role === "owner" || project?.role === "editor";

// The websocket brings news at once. This catches what is lost on the way, as when Valkey restarts.
const CHECK_MS = 10_000;

/** Of an upload, a job or an export. */
export const isWorking = ({ state }: { state: string }) => state === "waiting" || state === "running";

export function useUploads(projectId: string) {
  return useQuery({
    queryKey: ["projects", projectId, "uploads"],
    queryFn: async () => {
      const uploads = await request<Upload[]>("GET", `projects/${projectId}/uploads`);
      void refresh("projects", projectId, "floors");
      return uploads;
    },
    refetchInterval: ({ state }) => state.data?.some(({ jobs }) => jobs.some(isWorking)) && CHECK_MS,
  });
}

// Editing makes a revision every few seconds, so their files must not pile up.
export const REVISION_KEPT_MS = 20_000;

/** A revision never changes, so what is made from it is fetched once. */
function useOfRevision<T>(
  { id, revision }: Pinned,
  path: string,
  as: "json" | "arraybuffer",
  enabled = true,
) {
  return useQuery({
    enabled,
    queryKey: ["revisions", id, revision, path],
    queryFn: () => request<T>("GET", `floors/${id}/${path}`, { as, revision }),
    staleTime: Infinity,
    gcTime: REVISION_KEPT_MS,
    placeholderData: keepPreviousData,
  });
}

/** A floor at one revision. */
export type Pinned = Pick<Floor, "id" | "revision">;

export const useModel = (floor: Pinned) => useOfRevision<ArrayBuffer>(floor, "export/glb", "arraybuffer");
export const useWorklist = (floor: Pinned, enabled: boolean) =>
  useOfRevision<Worklist>(floor, "worklist", "json", enabled);

export function refresh(...path: string[]): Promise<void> {
  return cache.invalidateQueries({ queryKey: path, exact: true });
}

export function refreshAll() {
  void cache.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "revisions" });
}

/** Make a change, then read again whatever is on the screen. */
export async function change<T>(method: string, path: string, body?: object): Promise<T> {
  const result = await request<T>(method, path, { body });
  refreshAll();
  return result;
}
