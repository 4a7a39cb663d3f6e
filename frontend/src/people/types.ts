/** What the API sends of people. */

import type { Project } from "../api/types";

export type Role = Project["role"];

export interface Member {
  id: string;
  username: string;
  role: Role;
  active: boolean;
}

export interface Invitation {
  id: string;
  role: Role;
  note: string;
  author: string;
  expires: string;
}

export interface Token {
  id: string;
  name: string;
  read_only: boolean;
  expires: string | null;
  last_used: string | null;
}

export interface Account {
  id: number;
  username: string;
  active: boolean;
  admin: boolean;
  sole_owner_of: number;
  last_login: string | null;
}

export interface ResetLink {
  account: Account;
  url: string;
  expires: string;
}
