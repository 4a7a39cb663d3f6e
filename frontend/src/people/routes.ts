import { lazy } from "react";

export default [
  { path: "/projects/:projectId/members", Page: lazy(() => import("./MembersPage")) },
  { path: "/tokens", Page: lazy(() => import("./TokensPage")) },
  { path: "/admin", Page: lazy(() => import("./AccountsPage")) },
  { path: "/api/docs", Page: lazy(() => import("./reference/ReferencePage")) },
];
