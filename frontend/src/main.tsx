import "./styles/index.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { lazy, startTransition, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, matchPath, Route, Routes } from "react-router";

import { fetchEarly } from "./api/early";
import { cache } from "./api/queries";
import { ProjectPage } from "./projects/ProjectPage";
import { ProjectsPage } from "./projects/ProjectsPage";
import { Boundary } from "./ui/Boundary";
import { ADDED_ROUTES } from "./ui/extensions";
import { NoSuchPage } from "./ui/NoSuchPage";

const FLOOR = "/floors/:floorId";
const FloorPage = lazy(() => import("./editor/FloorPage"));

const opened = matchPath(FLOOR, location.pathname)?.params.floorId;
if (opened) fetchEarly(opened);

// In a transition, React waits for a page's code. A fallback would stay up for 300 ms, which is longer.
startTransition(() => {
  createRoot(document.getElementById("root")!).render(
    <StrictMode>
      <QueryClientProvider client={cache}>
        <BrowserRouter>
          <Boundary title="This page could not be shown">
            <Routes>
              <Route path="/" element={<ProjectsPage />} />
              <Route path="/projects/:projectId" element={<ProjectPage />} />
              <Route path={FLOOR} element={<FloorPage />} />
              {ADDED_ROUTES.map(({ path, Page }) => (
                <Route key={path} path={path} element={<Page />} />
              ))}
              <Route path="*" element={<NoSuchPage />} />
            </Routes>
          </Boundary>
        </BrowserRouter>
      </QueryClientProvider>
    </StrictMode>,
  );
});
