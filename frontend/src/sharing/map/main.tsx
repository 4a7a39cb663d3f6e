/** The shared map is a page of its own, which loads none of the editor and knows of no account. */

import "../../styles/index.css";
import "../../building/building.css";
import "./map.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter } from "react-router";

import { cache } from "../../api/queries";
import { SourceContext } from "../../building/source";
import { Boundary } from "../../ui/Boundary";
import { Entrance } from "./Entrance";
import { PUBLISHED } from "./visit";

// Two links differ only in their fragments, so going from one to the other loads no page.
addEventListener("hashchange", () => location.reload());

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <SourceContext value={PUBLISHED}>
        <BrowserRouter>
          <Boundary title="This map could not be shown">
            <Entrance />
          </Boundary>
        </BrowserRouter>
      </SourceContext>
    </QueryClientProvider>
  </StrictMode>,
);
