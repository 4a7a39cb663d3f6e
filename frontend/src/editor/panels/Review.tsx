/** The worklist: it goes to each doubtful place in turn, and offers the likely fix. */

import { ChevronLeft, ChevronRight, CircleCheck } from "lucide-react";
import { useEffect, useEffectEvent } from "react";

import type { Operation } from "../../api/operations";
import { useWorklist } from "../../api/queries";
import type { ReviewItem } from "../../api/types";
import { count, inUnits } from "../../ui/format";
import { Setback } from "../../ui/States";
import { useSettled } from "../../ui/useSettled";
import type { Board } from "../Board";
import { tip, useCommands } from "../commands";
import { CommandButton } from "./CommandButton";

// Checking a whole floor takes longer than an edit, so it waits for a pause unless someone is reviewing.
const PAUSE_MS = 800;
// The first check is the longest, and must not hold up the plan and its tiles.
const FIRST_DRAW_MS = 250;

export function Review({ board, floorId }: { board: Board; floorId: string }) {
  const { doubt } = board.state.get();
  const { plan, pending } = board.session.state.get();
  const { revision, checked, scale_source } = plan!;
  const paused = useSettled(revision, PAUSE_MS);
  const drawn = useSettled<boolean>(true, FIRST_DRAW_MS, false);
  const worklist = useWorklist({ id: floorId, revision: doubt ? revision : paused }, drawn);
  const { items = [], dismissed = [] } = worklist.data ?? {};
  const index = items.findIndex(({ key }) => key === doubt?.key);
  const item = items[index];

  function go(to: number) {
    const next = items.at(to % items.length);
    if (!next) return board.state.update({ doubt: undefined });
    board.review(next);
  }

  // Once the item in hand is settled, by a fix or by hand, the one that took its place comes up.
  const follow = useEffectEvent(() => {
    if (item) board.state.update({ doubt: item });
    else if (doubt && !board.tool.begun) go(Math.min(doubt.rank - 1, items.length));
  });
  useEffect(() => follow(), [worklist.data]);

  // A fix was worked out for one revision, and pressing twice must not apply it twice.
  const ready = board.mayEdit && worklist.data?.revision === revision && pending.length === 0;
  const apply = (operation: Operation) => void board.edit(operation, [], worklist.data?.revision);
  const dismiss = ({ key }: ReviewItem) => apply({ op: "dismiss", keys: [key] });
  const check = () => board.edit({ op: "mark_checked", checked: !checked });
  const estimated = item?.key === "scale:estimate";
  const fix = item && ready && (() => (estimated ? board.take("scale") : apply(item.fixes[0]!.operation)));
  useCommands({ fix, dismiss: item && ready && (() => dismiss(item)), check: board.mayEdit && check });

  return (
    <section
      className={`review ${item ? "open" : ""}`}
      aria-label="Review"
      aria-busy={worklist.data?.revision !== revision}
    >
      <header>
        <h2>
          {item
            ? `${index + 1} of ${items.length}`
            : worklist.data
              ? items.length
                ? `${items.length} to review`
                : "Nothing to review"
              : worklist.error
                ? "The review could not be loaded"
                : "Review"}
        </h2>
        <span className={`badge ${checked ? "good" : ""}`}>{checked ? "Checked" : "Draft"}</span>
        {items.length > 0 && (
          <>
            <CommandButton command="previous" Icon={ChevronLeft} run={() => go(item ? index - 1 : -1)} />
            <CommandButton command="next" Icon={ChevronRight} run={() => go(index + 1)} />
          </>
        )}
      </header>
      <Setback of={worklist} />
      {item && (
        <p aria-live="polite">{inUnits(item.message, item.kind === "area" ? "user" : scale_source)}</p>
      )}
      {board.mayEdit && item && (
        <div className="doings">
          {estimated && (
            <button
              className="button small primary"
              title={tip("fix", "Set the scale")}
              onClick={() => board.take("scale")}
            >
              Set the scale
            </button>
          )}
          {item.fixes.map(({ label, operation }, rank) => (
            <button
              key={label}
              className={`button small ${rank || estimated ? "" : "primary"}`}
              title={rank || estimated ? undefined : tip("fix", label)}
              disabled={!ready}
              onClick={() => apply(operation)}
            >
              {label}
            </button>
          ))}
          <button
            className="button small"
            title={tip("dismiss", "Dismiss for good")}
            disabled={!ready}
            onClick={() => dismiss(item)}
          >
            Dismiss
          </button>
        </div>
      )}
      {board.mayEdit && !item && (
        <div className="doings">
          {items.length > 0 && (
            <button className="button small primary" title={tip("next", "Start")} onClick={() => go(0)}>
              Start
            </button>
          )}
          <button
            className={`button small ${items.length || checked || !worklist.data ? "" : "primary"}`}
            title={tip("check")}
            onClick={() => void check()}
          >
            {!checked && <CircleCheck />} {checked ? "Mark as a draft" : "Mark as checked"}
          </button>
          {dismissed.length > 0 && (
            <button
              className="link"
              onClick={() => apply({ op: "dismiss", keys: dismissed, dismissed: false })}
            >
              Bring back {count(dismissed.length, "dismissed item")}
            </button>
          )}
        </div>
      )}
    </section>
  );
}
