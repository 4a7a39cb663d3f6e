import { CircleQuestionMark, Table2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useParams, useSearchParams } from "react-router";

import { isGone } from "../api/client";
import { useLiveProject } from "../api/live";
import { mayEditIn, useFloor, useProject } from "../api/queries";
import type { Floor } from "../api/types";
import { Downloads } from "../downloads/Downloads";
import { Boundary } from "../ui/Boundary";
import { Header } from "../ui/Header";
import { onDemand } from "../ui/onDemand";
import { Failure, Waiting } from "../ui/States";
import { useStore } from "../ui/store";
import { units } from "../ui/units";
import { Board } from "./Board";
import { COMMANDS, tip, useCommands } from "./commands";
import { CommandButton } from "./panels/CommandButton";
import { HelpSheet } from "./panels/HelpSheet";
import { Notices, SaveState } from "./panels/Notices";
import { PlanPane } from "./panels/PlanPane";
import { RoomTable } from "./panels/RoomTable";
import { SidePanel } from "./panels/SidePanel";
import { Toolbar } from "./panels/Toolbar";
import { ToolOptions } from "./panels/ToolOptions";
import { FloorMenu, Trail } from "./panels/Trail";
import { FloorSession } from "./saving/FloorSession";
import { useEditingKeys } from "./useEditingKeys";

const ModelPane = onDemand(() => import("../viewer/ModelPane"));

const VIEWS = ["2d", "3d", "both"] as const;
// The websocket brings news at once. This catches what is lost on the way, as when Valkey restarts.
const CHECK_MS = 15_000;

export default function FloorPage() {
  const floorId = useParams().floorId!;
  return <Opening key={floorId} floorId={floorId} />;
}

function Opening({ floorId }: { floorId: string }) {
  const [board] = useState(() => new Board(FloorSession.of(floorId)));
  const { session } = board;
  const floor = useFloor(floorId);
  const { plan, trouble } = useStore(session.state);
  useEffect(() => session.open(), [session]);

  if (floor.data && plan && !isGone(floor.error)) return <Editor board={board} floor={floor.data} />;
  const error = floor.error ?? trouble;
  return (
    <>
      <Header title="Floor" />
      {error ? (
        <Failure title="This floor could not be opened" error={error} retry={() => location.reload()} />
      ) : (
        <Waiting />
      )}
    </>
  );
}

/** Whether the floor is being kept up to date. */
function useLiveFloor(session: FloorSession, floor: Floor): boolean {
  useEffect(() => {
    const check = () => session.catchUp();
    const timer = setInterval(check, CHECK_MS);
    window.addEventListener("online", check);
    return () => {
      clearInterval(timer);
      window.removeEventListener("online", check);
    };
  }, [session]);
  return useLiveProject(floor.project, (news) => {
    if (news.type === "uploads") session.catchUp();
    else if (news.type === "floor" && news.id === floor.id && news.revision) session.catchUp(news.revision);
  });
}

function Editor({ board, floor }: { board: Board; floor: Floor }) {
  const connected = useLiveFloor(board.session, floor);
  const project = useProject(floor.project).data;
  const allowed = mayEditIn(project);
  useEffect(() => board.state.update({ allowed }), [board, allowed]);
  // Everything below is drawn from the board and its session, in these units.
  const { selected } = useStore(board.state);
  useStore(board.session.state);
  useStore(units);

  const [search, setSearch] = useSearchParams();
  const view = VIEWS.find((choice) => choice === search.get("view")) ?? "2d";
  const show = (next: string) => setSearch({ view: next }, { replace: true });
  const [table, setTable] = useState(false);
  const [help, setHelp] = useState(false);
  const shown = { id: floor.id, revision: board.scene.plan.revision };

  useEditingKeys(board);
  // While a line is half drawn, a digit begins its length.
  useCommands(
    board.tool.begun ? {} : Object.fromEntries(VIEWS.map((choice) => [choice, () => show(choice)])),
  );

  return (
    <div className="viewer">
      <Header title={floor.name} trail={<Trail floor={floor} />}>
        <SaveState board={board} connected={connected} viewer={project?.role === "viewer"} />
        <CommandButton command="table" Icon={Table2} pressed={table} run={() => setTable(!table)} />
        <CommandButton
          command="help"
          Icon={CircleQuestionMark}
          className="wide-only"
          run={() => setHelp(true)}
        />
        {allowed && <FloorMenu floor={floor} />}
        <Downloads floor={shown} building={floor.building} />
      </Header>
      <main>
        <div className="desk">
          <div className="panes">
            <div className="top">
              <div className="floating views" role="group" aria-label="View">
                {VIEWS.map((choice) => (
                  <button
                    key={choice}
                    aria-pressed={choice === view}
                    title={tip(choice)}
                    onClick={() => show(choice)}
                  >
                    {COMMANDS[choice].label}
                  </button>
                ))}
              </div>
              <Toolbar board={board} onTake={() => view === "3d" && show("both")} />
              {view !== "3d" && <ToolOptions board={board} />}
            </div>
            {view !== "3d" && <PlanPane board={board} sheet={floor.sheet} />}
            {view !== "2d" && (
              <Boundary title="3D cannot be shown in this browser">
                <ModelPane floor={shown} selected={selected} onPick={board.pick} />
              </Boundary>
            )}
            <Notices board={board} connected={connected} />
          </div>
          {table && <RoomTable board={board} floor={floor} onClose={() => setTable(false)} />}
        </div>
        <SidePanel board={board} floor={floor} />
      </main>
      {help && <HelpSheet onClose={() => setHelp(false)} />}
    </div>
  );
}
