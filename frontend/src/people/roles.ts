import type { Role } from "./types";

export const ROLES: Record<Role, { title: string; powers: string }> = {
  viewer: { title: "Viewer", powers: "Views and downloads" },
  editor: { title: "Editor", powers: "Uploads and edits plans" },
  owner: { title: "Owner", powers: "Edits, shares and manages members" },
};
