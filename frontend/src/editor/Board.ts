/** What is in the editor's hand: the tool, the selection and the previews. The tools act through it. */

import { v4 as uuid } from "uuid";

import type { Operation } from "../api/operations";
import type { FloorPoint, Plan, PlanElement, ReviewItem } from "../api/types";
import { length } from "../ui/format";
import { Store } from "../ui/store";
import { type Layer, pointsOf } from "../viewer/elements";
import { handle, label, line, type Mark, markOf } from "../viewer/marks";
import type { PlanMap } from "../viewer/PlanMap";
import { between, distance, footOn } from "../viewer/vectors";
import { followPointer } from "./pointer";
import type { FloorSession } from "./saving/FloorSession";
import { Scene } from "./Scene";
import { axesOf, type Track } from "./snap";
import { type ToolName, TOOLS, VIEWING_TOOLS } from "./tools";
import { handlesOf } from "./tools/handles";
import { GHOST_THICKNESS_M, type Tool } from "./tools/Tool";

const ON_EDGE_M = 0.005;

interface State {
  tool: ToolName;
  selected: readonly string[];
  hidden: readonly Layer[];
  /** Whether the user's role lets them change the floor. */
  allowed: boolean;
  /** Each click or box adds to the selection, for those with no Shift key. It ends with the selection. */
  gathering: boolean;
  /** An earlier revision that is being looked at. */
  past?: Plan;
  /** The review item in hand. */
  doubt?: ReviewItem;
  /** For new walls. Without it they take after their neighbours. */
  thickness_m?: number;
  pinKind: string;
}

export class Board {
  readonly state = new Store<State>({
    tool: "select",
    selected: [],
    hidden: [],
    allowed: false,
    gathering: false,
    pinKind: "Fire extinguisher",
  });
  readonly session: FloorSession;
  tool: Tool = TOOLS.select.make(this);
  private map?: PlanMap;
  private previews: Mark[] = [];
  private shown?: { scene: Scene; hidden: State["hidden"] };

  constructor(session: FloorSession) {
    this.session = session;
  }

  get scene(): Scene {
    const { past, hidden } = this.state.get();
    const plan = past ?? this.session.state.get().plan!;
    if (this.shown?.scene.plan !== plan || this.shown.hidden !== hidden)
      this.shown = { scene: new Scene(plan, hidden), hidden };
    return this.shown.scene;
  }

  get mayEdit(): boolean {
    const { allowed, past } = this.state.get();
    return allowed && !past;
  }

  get isGathering(): boolean {
    return this.state.get().gathering && this.selection().length > 0;
  }

  get pxPerMetre(): number {
    return this.map?.pxPerMetre ?? 1;
  }

  /** Show the floor on a map and take its pointer, until the returned function is called. */
  attach(map: PlanMap): () => void {
    this.map = map;
    let plan: Plan | undefined;
    const show = () => {
      const [before, now] = [plan, (plan = this.scene.plan)];
      if (now !== before) {
        map.showPlan(now);
        this.previews = this.tool.begun ? this.previews : [];
        // What was half drawn is in the old metres.
        if (before && now.to_sheet !== before.to_sheet) this.take(this.state.get().tool);
      }
      this.repaint();
    };
    const stops = [
      this.state.subscribe(show),
      this.session.state.subscribe(show),
      followPointer(map, this),
      map.onZoom(() => this.repaint()),
    ];
    show();
    return () => {
      for (const stop of stops) stop();
      this.map = undefined;
    };
  }

  take(tool: ToolName) {
    if (!this.mayEdit && !VIEWING_TOOLS.includes(tool)) return;
    this.tool = TOOLS[tool].make(this);
    this.previews = [];
    this.cursor(tool === "select" ? "" : "crosshair");
    const keeps = tool === "select" || tool === this.state.get().tool;
    this.state.update({ tool, ...(keeps ? {} : { selected: [] }) });
  }

  /** Let go of one thing at a time: what is half drawn, then the tool, the selection and the review. */
  escape() {
    const { tool, past } = this.state.get();
    this.session.state.update({ refusals: [] });
    if (tool !== "select") this.take(this.tool.begun ? tool : "select");
    else if (this.selection().length) this.select([]);
    else this.state.update(past ? { past: undefined } : { doubt: undefined });
  }

  /** Tell the panels that the tool has moved on a step. */
  stepped() {
    this.state.update({});
  }

  selection(): PlanElement[] {
    return this.scene.all(this.state.get().selected);
  }

  select(ids: readonly string[]) {
    this.state.update({ selected: [...new Set(ids)], gathering: this.isGathering && ids.length > 0 });
  }

  readonly pick = (id: string | null, adding: boolean) => {
    const others = adding || this.isGathering ? this.state.get().selected : [];
    if (id && others.includes(id)) this.select(others.filter((other) => other !== id));
    else this.select(id ? [...others, id] : others);
  };

  /** Bring elements into view, as when they are picked from a list. */
  reveal(ids: readonly string[]) {
    this.map?.reveal(this.scene.all(ids).flatMap(pointsOf));
  }

  review(doubt: ReviewItem) {
    this.state.update({ doubt, selected: [] });
    this.map?.reveal([doubt.place, ...this.scene.all(doubt.elements).flatMap(pointsOf)], true);
  }

  /** Put the cursor in the field that is most often changed for the selection. */
  typeIn() {
    const field = document.querySelector<HTMLInputElement>("[data-first-field]");
    field?.focus();
    field?.select();
  }

  edit(operation: Operation, marks?: Mark[], base?: number): Promise<boolean> {
    this.map?.hold();
    return this.session.edit(operation, marks, base);
  }

  preview(marks: Mark[]) {
    this.previews = marks;
    this.repaint();
  }

  cursor(name: string) {
    if (this.map) this.map.target.style.cursor = name;
  }

  /** The walls and dividers to snap to, with those that are still being saved. */
  tracks(): Track[] {
    const unsaved = this.unsavedMarks().flatMap((mark) =>
      mark.shape === "line" && mark.look === "ghost" ? mark : [],
    );
    return [
      ...axesOf(this.scene.edges),
      ...unsaved.map(({ points, width_m = 0 }) => ({ points, half: width_m / 2 })),
    ];
  }

  isOnEdge(at: FloorPoint): boolean {
    return this.tracks().some(({ points }) => footOn(points, at).distance < ON_EDGE_M);
  }

  wall(start: FloorPoint, end: FloorPoint): Operation {
    const { thickness_m } = this.state.get();
    return { op: "draw_wall", id: uuid(), start, end, thickness_m, thickness_typed: Boolean(thickness_m) };
  }

  ghostWall(points: FloorPoint[]): Mark {
    return line("ghost", points, this.state.get().thickness_m ?? GHOST_THICKNESS_M);
  }

  length(metres: number): string {
    return length(metres, this.scene.plan.scale_source);
  }

  ruler(from: FloorPoint, to: FloorPoint): Mark {
    return label(between(from, to), this.length(distance(from, to)));
  }

  private unsavedMarks(): Mark[] {
    return this.state.get().past ? [] : this.session.state.get().pending.flatMap(({ marks }) => marks);
  }

  private repaint() {
    const { doubt, tool, past } = this.state.get();
    const doubts: Mark[] =
      doubt && !past
        ? [
            ...this.scene.all(doubt.elements).map((element) => markOf(element, "doubted")),
            { shape: "ring", look: "doubted", at: doubt.place },
          ]
        : [];
    this.map?.showMarks([
      ...doubts,
      ...this.selection().map((element) => markOf(element, "selected")),
      ...this.unsavedMarks(),
      ...this.previews,
      ...(tool === "select" ? handlesOf(this).map(({ at }) => handle(at)) : []),
    ]);
  }
}
