import { useMutation } from "@tanstack/react-query";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";

import { change } from "../api/queries";
import type { PagePoint } from "../projects/types";
import { type Located, pageName } from "../projects/uploads";
import { Failure, Waiting } from "../ui/States";
import { PageMap, type ToScreen } from "./PageMap";

interface Props {
  shown: Located;
  quarterTurns?: number;
  /** A click, or Enter for the middle of the view. */
  onPoint?: (point: PagePoint) => void;
  onBox?: (from: PagePoint, to: PagePoint) => void;
  children: (toScreen: ToScreen) => ReactNode;
}

/** A page with marks over it. Its tiles are asked for if it has none yet. */
export function PageView(props: Props) {
  const { upload, page } = props.shown;
  const { mutate: draw, error } = useMutation({
    mutationFn: (id: string) => change("POST", `pages/${id}/draw`),
  });
  useEffect(() => {
    if (!page.tiled) draw(page.id);
  }, [draw, page.id, page.tiled]);
  const failed = upload.jobs.find(
    (job) => job.page === page.id && job.kind === "tile" && job.state === "failed",
  );

  return (
    <section className="page-view" aria-label={pageName(props.shown)}>
      {page.tiled ? (
        <Tiles key={page.id} {...props} />
      ) : failed || error ? (
        <Failure
          title="The page could not be drawn"
          error={error ?? new Error(failed?.error)}
          retry={() => draw(page.id)}
        />
      ) : (
        <Waiting>Drawing the page…</Waiting>
      )}
    </section>
  );
}

function Tiles({ shown, quarterTurns = 0, onPoint, onBox, children }: Props) {
  const target = useRef<HTMLDivElement>(null);
  const map = useRef<PageMap>(null);
  const [sheet] = useState(shown.page);
  const [toScreen, setToScreen] = useState<ToScreen>();
  const clicked = useEffectEvent((point: PagePoint) => onPoint?.(point));
  const drawsBoxes = useEffectEvent(() => Boolean(onBox));
  const boxed = useEffectEvent((from: PagePoint, to: PagePoint) => onBox?.(from, to));

  useEffect(() => {
    const made = new PageMap(target.current!, sheet, { moved: setToScreen, clicked, drawsBoxes, boxed });
    map.current = made;
    return () => made.dispose();
  }, [sheet]);
  useEffect(() => map.current?.turn(quarterTurns), [quarterTurns]);

  return (
    <>
      <div
        ref={target}
        className="page-tiles"
        tabIndex={0}
        role="application"
        aria-label="The page. Arrow keys move it, and plus and minus zoom."
        data-aiming={Boolean(onPoint)}
        data-drawing={Boolean(onPoint ?? onBox)}
        onKeyDown={({ key }) => key === "Enter" && onPoint?.(map.current!.centre)}
      />
      {toScreen && children(toScreen)}
      <div className="page-zoom">
        <button className="button icon" aria-label="Zoom in" onClick={() => map.current?.zoom(1)}>
          <Plus />
        </button>
        <button className="button icon" aria-label="Zoom out" onClick={() => map.current?.zoom(-1)}>
          <Minus />
        </button>
        <button className="button icon" aria-label="Fit the page" onClick={() => map.current?.fit()}>
          <Maximize />
        </button>
      </div>
    </>
  );
}
