/** Files on their way between this computer and the server. */

import { fileSize } from "../ui/format";
import { cache, resource } from "./queries";
import type { Session } from "./types";

/** The file cannot be sent as it is, however often that is tried. */
export class UnfitFile extends Error {}

export async function formWith(file: File): Promise<FormData> {
  const { max_file_bytes } = await cache.ensureQueryData(resource<Session>("session"));
  if (file.size > max_file_bytes)
    throw new UnfitFile(`This file is larger than the limit of ${fileSize(max_file_bytes)}.`);
  // Sending what cannot be read fails exactly as a lost connection does.
  const reader = file.stream().getReader();
  try {
    await reader.read();
    await reader.cancel();
  } catch {
    throw new UnfitFile(
      "This is a folder, or a file that has been moved or changed. Choose the files themselves.",
    );
  }
  const form = new FormData();
  form.set("file", file);
  return form;
}

/** With no name, the server's is used. */
export function saveFile(href: string, name = "") {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
