import { v4 as uuid } from "uuid";

import type { OpeningKind, Swing } from "../../api/operations";
import type { FloorPoint } from "../../api/types";
import { isOpening, KINDS } from "../../viewer/elements";
import { line, type Mark, markOf } from "../../viewer/marks";
import {
  arcThrough,
  cross,
  distance,
  footOn,
  heading,
  leftOf,
  minus,
  onward,
  times,
} from "../../viewer/vectors";
import type { Board } from "../Board";
import { snap } from "../snap";
import { type Drag, GHOST_THICKNESS_M, type Pointer, Tool } from "./Tool";

// Only the preview uses these. The server gives a new opening the width that its wall has space for.
const GHOST_WIDTHS_M = { door: 0.9, window: 1.2, garage_door: 2.4, passage: 0.9 };
// A click this many reaches from a wall still means that wall, and tells the side that a door opens to.
const WALL_REACHES = 3;

/** Places an opening by a click on a wall, or by a drag from jamb to jamb, which may span a gap. */
export class OpeningTool extends Tool {
  private readonly kind: OpeningKind;

  constructor(board: Board, kind: OpeningKind) {
    super(board);
    this.kind = kind;
  }

  hint() {
    return this.kind === "door"
      ? "Click a wall on the side that the door opens to, or drag from hinge to latch."
      : `Click a wall to add a ${KINDS[this.kind].noun.toLowerCase()}, or drag from one end of it to the other.`;
  }

  hover(pointer: Pointer) {
    const other = this.otherKindAt(pointer);
    const place = this.placeAt(pointer);
    this.board.preview(
      other ? [markOf(other, "opening")] : (place?.ghost ?? snap(pointer, this.board.tracks()).marks),
    );
  }

  click(pointer: Pointer) {
    const { board, kind } = this;
    const [other, place, id] = [this.otherKindAt(pointer), this.placeAt(pointer), uuid()];
    if (other) void board.edit({ op: "retype_opening", openings: [other.id], kind });
    else if (place)
      void board.edit(
        { op: "add_opening", id, kind, at: pointer.at, wall: place.wall, swing: place.swing },
        place.ghost,
      );
    else return;
    board.select([other?.id ?? id]);
    board.preview([]);
  }

  grab(pressed: Pointer): Drag {
    const { board, kind } = this;
    const start = snap(pressed, board.tracks()).at;
    const stroke = (pointer: Pointer) => {
      const { at: end, marks } = snap(pointer, board.tracks(), [start]);
      const thickness = board.scene.wallNear(start, pointer.reach)?.properties.thickness_m;
      return { end, marks, ghost: this.ghost(start, end, pointer.at, thickness) };
    };
    return {
      move: (pointer) => {
        const { end, marks, ghost } = stroke(pointer);
        board.preview([...ghost, ...marks, board.ruler(start, end)]);
      },
      drop: (pointer) => {
        const [{ end, ghost }, id] = [stroke(pointer), uuid()];
        if (distance(start, end) < pointer.reach) return this.click(pressed);
        void board.edit({ op: "draw_opening", id, kind, start, end, towards: pointer.at }, ghost);
        board.select([id]);
        board.preview([]);
      },
    };
  }

  /** A click on an opening of another kind makes it one of this kind. */
  private otherKindAt({ at, reach }: Pointer) {
    const found = this.board.scene.pick(at, reach);
    return isOpening(found) && found.properties.kind !== this.kind ? found : undefined;
  }

  private placeAt({ at, reach }: Pointer) {
    const wall = this.board.scene.wallNear(at, WALL_REACHES * reach);
    if (!wall) return;
    const { axis, length_m, thickness_m, offset_m } = wall.properties;
    const foot = footOn(axis, at);
    const swing: Swing = {
      hinge: foot.along < length_m / 2 ? "start" : "end",
      side: cross(foot.direction, minus(at, foot.at)) >= offset_m ? "left" : "right",
    };
    const middle = onward(foot.at, leftOf(foot.direction), offset_m);
    const half = (GHOST_WIDTHS_M[this.kind] / 2) * (swing.hinge === "start" ? 1 : -1);
    const ghost = this.ghost(
      onward(middle, foot.direction, -half),
      onward(middle, foot.direction, half),
      at,
      thickness_m,
    );
    return { wall: wall.id, swing, ghost };
  }

  private ghost(
    hinge: FloorPoint,
    latch: FloorPoint,
    towards: FloorPoint,
    thickness_m = GHOST_THICKNESS_M,
  ): Mark[] {
    const gap = line("opening", [hinge, latch], thickness_m);
    if (this.kind !== "door") return [gap];
    const [shut, width] = [heading(hinge, latch), distance(hinge, latch)];
    const open = times(leftOf(shut), cross(shut, minus(towards, hinge)) >= 0 ? 1 : -1);
    const ajar = onward(onward(hinge, shut, width * Math.SQRT1_2), open, width * Math.SQRT1_2);
    return [gap, line("opening", [...arcThrough(latch, ajar, onward(hinge, open, width)), hinge])];
  }
}
