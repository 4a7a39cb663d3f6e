/** The selection: what it is, its fields, and what can be done to it. */

import { CopyPlus, X } from "lucide-react";

import type { PlanElement } from "../../api/types";
import { count } from "../../ui/format";
import { is, isEdge, isFootprint, isOpening, isRoom, KINDS, nameOf } from "../../viewer/elements";
import { actionsOn } from "../actions";
import type { Board } from "../Board";
import { tip } from "../commands";
import { AddField } from "./AddField";
import { EdgeFields, FootprintFields, OpeningFields, PinFields, RoomFields } from "./fields";

const reveal = (section: HTMLElement | null) => void section?.scrollIntoView({ block: "nearest" });

export function Details({
  board,
  selection,
  projectId,
}: {
  board: Board;
  selection: PlanElement[];
  projectId: string;
}) {
  const [first, second] = selection;
  const { confidence } = first!.properties;
  const { gathering } = board.state.get();
  const rooms = selection.every(isRoom) && selection;
  return (
    <section className="headline" aria-label="Selection" ref={reveal}>
      <h2 aria-live="polite">{second ? summaryOf(selection) : nameOf(first!)}</h2>
      <button
        className="button icon"
        aria-label="Clear the selection"
        title="Clear the selection (Esc)"
        onClick={() => board.select([])}
      >
        <X />
      </button>
      {rooms && <RoomFields board={board} rooms={rooms} projectId={projectId} />}
      {selection.every(isEdge) && <EdgeFields board={board} edges={selection} />}
      {selection.every(isOpening) && <OpeningFields board={board} openings={selection} />}
      {selection.every(is("pin")) && <PinFields board={board} pins={selection} />}
      {selection.every(isFootprint) && <FootprintFields board={board} footprints={selection} />}
      {!second && !rooms && confidence < 1 && (
        <p className="quiet">Recognised with {Math.round(confidence * 100)}% confidence.</p>
      )}
      <div className="doings">
        {actionsOn(board).map(({ command, label, Icon, run }) => (
          <button key={command} className="button small" title={tip(command, label)} onClick={run}>
            <Icon /> {label}
          </button>
        ))}
        <button
          className="button small"
          title="Each click or box adds to the selection, as with Shift"
          aria-pressed={gathering}
          onClick={() => board.state.update({ gathering: !gathering })}
        >
          <CopyPlus /> Select more
        </button>
        {rooms && board.mayEdit && <AddField projectId={projectId} />}
      </div>
    </section>
  );
}

function summaryOf(selection: PlanElement[]): string {
  const kinds = Map.groupBy(selection, ({ properties }) => properties.kind);
  return [...kinds]
    .sort(([one], [other]) => one.localeCompare(other))
    .map(([kind, some]) => count(some.length, KINDS[kind].noun.toLowerCase()))
    .join(", ");
}
