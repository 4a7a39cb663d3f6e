/** An upload with all of its pages, or an export. */
export interface Work {
  id: string;
  kind: "upload" | "export";
  name: string;
  project: string;
  project_name: string;
  author: string | null;
  created: string;
  state: "running" | "waiting" | "failed" | "cancelled" | "done";
  done: number;
  pages: number;
  pages_done: number;
  reasons: string[];
  may_cancel: boolean;
  may_retry: boolean;
}

export interface Workload {
  worker_running: boolean;
  jobs: Work[];
}
