import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { request } from "../api/client";
import { change } from "../api/queries";
import type { Floor } from "../api/types";
import type { Alteration, Comparison, PagePoint } from "../projects/types";
import { type Located, pageName } from "../projects/uploads";
import { count } from "../ui/format";
import { Failure, Notice, Waiting } from "../ui/States";
import { PageView } from "./PageView";
import { Screen } from "./Screen";
import { outline } from "./shapes";

const HOWS = ["added", "removed", "changed"] as const;
const ALIGNING = [
  "Click a corner of the blue walls.",
  "Click where that corner is on the drawing.",
  "Click another corner of the blue walls, far from the first.",
  "Click where that one is on the drawing.",
];

/** What a revised drawing would change in a floor, to accept or discard. */
export function Review({ floor, shown }: { floor: Floor; shown: Located }) {
  const navigate = useNavigate();
  const path = `pages/${shown.page.id}`;
  const back = `/floors/${floor.id}`;
  const { data, error, refetch } = useQuery({
    queryKey: ["revisions", floor.id, floor.revision, path],
    queryFn: () => request<Comparison[]>("GET", `${path}/proposals`),
    gcTime: 0,
  });
  const comparison = data?.find((each) => each.floor === floor.id);
  const [pointed, setPointed] = useState<Alteration[]>([]);
  const decide = useMutation({
    mutationFn: async (verb: "accept" | "discard") => {
      await change("POST", `${path}/${verb}`, { floor: floor.id, revision: comparison?.revision });
      await navigate(back, { replace: true });
    },
  });

  const [clicks, setClicks] = useState<PagePoint[]>();
  const align = useMutation({
    mutationFn: async (points: PagePoint[]) => {
      const pairs = [0, 2].map((index) => ({ first: points[index], second: points[index + 1] }));
      await request("POST", `${path}/align`, { body: { floor: floor.id, pairs } });
      await refetch();
    },
    onSettled: () => setClicks(undefined),
  });
  function clicked(point: PagePoint) {
    const next = [...(clicks ?? []), point];
    setClicks(next);
    if (next.length === ALIGNING.length) align.mutate(next);
  }

  if (error) return <Failure title="The changes could not be shown" error={error} retry={refetch} />;
  if (!comparison) return <Waiting>Comparing…</Waiting>;
  const { alterations, doubt, unplaced } = comparison;
  const entries = [
    ...alterations.filter(({ what }) => what === "room").map((room) => ({ ...room, parts: [room] })),
    ...HOWS.map((how) => {
      const parts = alterations.filter((each) => each.what === "wall" && each.how === how);
      return { id: how, how, parts, message: `${count(parts.length, "wall")} ${how}` };
    }).filter(({ parts }) => parts.length),
  ];

  const panel = (
    <>
      <p className="quiet">The floor’s present walls are drawn in blue over {pageName(shown)}.</p>
      {doubt && (
        <p className="heed" role="alert">
          {doubt} If the blue walls miss the drawing’s, align them by hand.
        </p>
      )}
      <button className="button" onClick={() => setClicks(clicks ? undefined : [])}>
        {clicks ? "Stop aligning" : "Align by hand"}
      </button>
      {clicks && <p role="status">{ALIGNING[clicks.length] ?? "Aligning…"}</p>}
      <Notice error={align.error} />
      {entries.length === 0 && <p>No wall or room differs.</p>}
      <ul className="alterations" aria-label="Changes">
        {entries.map(({ id, how, message, parts }) => (
          <li key={id}>
            <button
              data-how={how}
              onFocus={() => setPointed(parts)}
              onPointerEnter={() => setPointed(parts)}
              onPointerLeave={() => setPointed([])}
              onClick={() => setPointed(parts)}
            >
              {message}
            </button>
          </li>
        ))}
      </ul>
      {comparison.scale_source === "estimate" && <p className="quiet">Areas rest on an estimated scale.</p>}
      {unplaced.length > 0 && (
        <p className="quiet">Typed data is kept, unplaced, for: {unplaced.join(", ")}.</p>
      )}
      <p className="quiet">
        Room data, pins and a scale that you set carry over.
        {comparison.has_edits && " Manual edits to walls and openings stay only in the floor’s history."}
      </p>
      <footer>
        <Notice error={decide.error} />
        <button className="button" disabled={decide.isPending} onClick={() => decide.mutate("discard")}>
          Discard
        </button>
        <button
          className="button primary"
          disabled={decide.isPending || align.isPending}
          onClick={() => decide.mutate("accept")}
        >
          Accept changes
        </button>
      </footer>
    </>
  );

  return (
    <Screen title={`Changes to ${floor.name}`} back={back} panel={panel}>
      <PageView shown={shown} onPoint={clicks && clicks.length < ALIGNING.length ? clicked : undefined}>
        {(toScreen) => (
          <svg className="page-marks" aria-hidden>
            <g transform={`matrix(${toScreen.join(" ")})`}>
              <path className="old-walls" d={outline(comparison.old_walls)} />
              {clicks?.map((point, index) => (
                <path key={index} className="clicked" d={`M${String(point)}h0`} />
              ))}
              {(clicks ? [] : alterations).map((each) => (
                <path
                  key={each.how + each.id}
                  className={`altered-${each.what}`}
                  data-how={each.how}
                  data-active={pointed.includes(each)}
                  d={outline(each.rings)}
                />
              ))}
            </g>
          </svg>
        )}
      </PageView>
    </Screen>
  );
}
