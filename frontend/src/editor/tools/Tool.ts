import type { FloorPoint } from "../../api/types";
import type { Board } from "../Board";

// What is new is previewed this thick until the server has chosen its thickness.
export const GHOST_THICKNESS_M = 0.12;

export interface Pointer {
  at: FloorPoint;
  /** How near, in metres, counts as on something at this zoom. */
  reach: number;
  /** Shift: add to the selection. */
  adding: boolean;
  /** Alt: do not snap. */
  free: boolean;
  /** Ctrl or Command: take one wall without those in line with it. */
  alone: boolean;
  touch: boolean;
}

export interface Drag {
  move(pointer: Pointer): void;
  drop(pointer: Pointer): void;
}

/** What the pointer does on the plan. A tool is made afresh each time that it is taken up. */
export abstract class Tool {
  protected readonly board: Board;

  constructor(board: Board) {
    this.board = board;
  }

  /** What to do next, in a sentence. */
  abstract hint(): string;
  abstract hover(pointer: Pointer): void;
  abstract click(pointer: Pointer): void;
  /** What a drag from here would do. With nothing, it moves the view. */
  grab?(pointer: Pointer): Drag | undefined;
  doubleClick?(pointer: Pointer): void;
  /** Whether something is half drawn. */
  get begun(): boolean {
    return false;
  }
  /** Enter: end what is half drawn, keeping it. */
  finish?(): void;
  /** Take a length that was typed, in metres. */
  typed?(length_m: number): void;
}
