import { lazy } from "react";

export default [{ path: "/jobs", Page: lazy(() => import("./JobsPage")) }];
