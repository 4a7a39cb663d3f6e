/** Adding to a project's uploads, and finding things among them. */

import { request } from "../api/client";
import { formWith } from "../api/files";
import { refresh } from "../api/queries";
import type { Page, Upload } from "./types";

export interface Located {
  upload: Upload;
  page: Page;
}

/** Cut sheets come first, since a page also lists the floors of its sheets. */
export function findPage(uploads: Upload[], wanted: (page: Page) => boolean): Located | undefined {
  return (["sheets", "pages"] as const)
    .flatMap((kind) => uploads.flatMap((upload) => upload[kind].map((page) => ({ upload, page }))))
    .find(({ page }) => wanted(page));
}

export const pageName = ({ upload, page }: Located) =>
  upload.pages.length > 1 ? `${upload.name}, page ${page.number}` : upload.name;

export const recognitionsOf = (upload: Upload, page: Page) =>
  upload.jobs.filter((job) => job.kind === "recognise" && job.page_number === page.number);

/** Whether a file of one page is recognised at once, or waits to be asked for as a longer one does. */
export type Start = "single" | "none";

export async function uploadFile(
  projectId: string,
  file: File,
  start: Start,
  onSent?: (share: number) => void,
) {
  const body = await formWith(file);
  body.set("start", start);
  return request<Upload>("POST", `projects/${projectId}/uploads`, { body, onSent });
}

/** Queues a page's recognition. Gives the address that follows it, where it renews a floor. */
export async function recognisePage(projectId: string, pageId: string, body: { floor?: string }) {
  const { jobs } = await request<Upload>("POST", `pages/${pageId}/recognise`, { body });
  await refresh("projects", projectId, "uploads");
  return `?renewing=${body.floor}&job=${jobs.find(({ floor }) => floor === body.floor)?.id}`;
}
