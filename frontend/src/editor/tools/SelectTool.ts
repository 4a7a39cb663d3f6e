import { idsOf, is, isEdge, isOpening, isRoom, pointsOf } from "../../viewer/elements";
import { markOf } from "../../viewer/marks";
import { distance, least } from "../../viewer/vectors";
import { dragBox, dragJunction, dragOpening, dragSelection, dragWalls } from "./drags";
import { handlesOf } from "./handles";
import { type Drag, type Pointer, Tool } from "./Tool";

/** Selects, and moves what it is pressed on. */
export class SelectTool extends Tool {
  hint() {
    const { board } = this;
    const [first, second] = board.selection();
    if (board.isGathering) return "Click things, or drag a box, to add them to the selection.";
    if (!board.mayEdit) return "";
    if (board.scene.plan.features.length === 0)
      return "This floor is empty. Take the wall or the room tool to trace it.";
    if (second) return "";
    if (is("wall")(first))
      return "Drag the wall to move it, an end to stretch it, or the handle beside it to bend it.";
    if (isOpening(first)) return "Drag it along its wall or to another, or drag an end to resize it.";
    return is("junction")(first) ? "Drag the junction, and its walls follow." : "";
  }

  hover(pointer: Pointer) {
    const onHandle = this.handleAt(pointer);
    const element = onHandle ? undefined : this.pick(pointer);
    const movable = this.board.mayEdit && (onHandle ?? (element && !isRoom(element)));
    this.board.cursor(movable ? "move" : element ? "pointer" : "");
    this.board.preview(element ? [markOf(element, "hovered")] : []);
  }

  click(pointer: Pointer) {
    this.board.pick(this.pick(pointer)?.id ?? null, pointer.adding);
  }

  doubleClick(pointer: Pointer) {
    if (this.board.isGathering) return;
    const element = this.pick(pointer);
    if (isEdge(element)) this.board.select(idsOf(this.board.scene.runOf(element)));
    else if (element) this.board.typeIn();
  }

  grab(pressed: Pointer): Drag | undefined {
    const { board } = this;
    if (pressed.adding || board.isGathering)
      return dragBox(board, pressed, "selected", (inside) =>
        board.select(idsOf([...board.selection(), ...inside])),
      );
    if (!board.mayEdit) return;
    const handle = this.handleAt(pressed);
    if (handle) return handle.drag(pressed);
    const [element, selection] = [this.pick(pressed), board.selection()];
    if (!element || isRoom(element)) return;
    const chosen = selection.includes(element);
    // A finger that lands on a wall is more often moving the view, so it must select first.
    if (pressed.touch && !chosen) return;
    if (is("junction")(element)) return dragJunction(board, element.id);
    if (chosen && selection.length > 1) return dragSelection(board, selection, pressed);
    board.select([element.id]);
    if (isEdge(element))
      return dragWalls(board, pressed.alone ? [element] : board.scene.runOf(element), pressed);
    return isOpening(element)
      ? dragOpening(board, element, pressed)
      : dragSelection(board, [element], pressed);
  }

  private pick({ at, reach }: Pointer) {
    return this.board.scene.pick(at, reach, this.board.mayEdit);
  }

  private handleAt({ at, reach }: Pointer) {
    // The middle of something small must stay free for moving it.
    const [first, ...rest] = this.board.selection().flatMap(pointsOf);
    const size = first ? Math.max(...rest.slice(0, 4).map((point) => distance(first, point))) : 0;
    return least(handlesOf(this.board), (handle) => distance(handle.at, at), Math.min(reach, size / 3));
  }
}
