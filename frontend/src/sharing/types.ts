/** What the API sends of sharing. docs/sharing.md is the reference. */

import type { Shown } from "../building/types";

export interface Disclosure {
  department: boolean;
  capacity: boolean;
  room_fields: string[];
  pins: string[];
  pin_notes: boolean;
  locks: boolean;
  place: boolean;
}

export interface ShareLink {
  id: string;
  name: string;
  url: string | null;
  state: "live" | "paused" | "expired" | "revoked";
  author: string | null;
  expires: string;
  has_password: boolean;
  downloads: boolean;
}

export interface Sharing {
  publication: { created: string; disclosure: Disclosure; cut_off: number } | null;
  outdated: boolean;
  draft: { room_fields: string[]; pins: string[]; hidden_rooms: number };
  links: ShareLink[];
}

export interface Published extends Shown {
  expires: string;
  downloads: boolean;
  has_password: boolean;
  shows_locks: boolean;
}
