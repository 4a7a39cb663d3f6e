/** What can be done to the selection at one press. */

import {
  Check,
  Combine,
  FlipHorizontal2,
  FlipVertical2,
  Lock,
  LockOpen,
  type LucideIcon,
  Minus,
  Trash2,
} from "lucide-react";
import { v4 as uuid } from "uuid";

import { type Operation, together } from "../api/operations";
import { idsOf, is, isOpening, isRoom, isWall } from "../viewer/elements";
import { type Mark, markOf } from "../viewer/marks";
import { ends } from "../viewer/vectors";
import type { Board } from "./Board";
import { type Command, COMMANDS } from "./commands";
import { isArc } from "./Scene";
import { TOOLS } from "./tools";

export interface Action {
  command: Command;
  label: string;
  Icon: LucideIcon;
  run: () => void;
}

export function actionsOn(board: Board): Action[] {
  const selection = board.mayEdit ? board.selection() : [];
  const actions: Action[] = [];
  function offer(
    command: Command,
    Icon: LucideIcon,
    make: () => Operation,
    more: { label?: string; marks?: Mark[] } = {},
  ) {
    actions.push({
      command,
      Icon,
      label: more.label ?? COMMANDS[command].label,
      run: () => void board.edit(make(), more.marks),
    });
  }
  const only = <T>(some: T[]) => (some.length === selection.length ? some : []);

  const doors = selection.filter(is("door", "garage_door"));
  const hinged = selection.filter(isOpening).filter(({ properties }) => properties.leaves > 0);
  const openings = idsOf(hinged);
  if (openings.length)
    offer("flipSide", FlipVertical2, () => ({ op: "flip_opening", openings, flip: "side" }));
  if (hinged.some(({ properties }) => properties.leaves === 1))
    offer("flipHinge", FlipHorizontal2, () => ({ op: "flip_opening", openings, flip: "hinge" }));
  if (only(doors).length) {
    const locked = !doors.every(({ properties }) => properties.locked);
    const label = locked ? "Lock" : "Unlock";
    offer("lock", locked ? Lock : LockOpen, () => ({ op: "lock_opening", openings: idsOf(doors), locked }), {
      label,
    });
  }

  const walls = only(selection.filter(isWall));
  const [junction] = only(selection.filter(is("junction")).slice(0, 1));
  const pair = junction ? board.scene.edgesAt(junction.id) : walls;
  if (pair.length === 2 && pair.every(isWall))
    offer("join", Combine, () => ({ op: "join_walls", walls: idsOf(pair) }));
  if (walls.some(isArc)) {
    const straightened = walls
      .filter(isArc)
      .map(({ id }): Operation => ({ op: "bend_wall", wall: id, through: null }));
    offer("straighten", Minus, () => together(straightened));
  } else if (walls.length) {
    const dividers = () =>
      walls.map(({ properties }): Operation => {
        const [start, end] = ends(properties.axis);
        return { op: "draw_divider", id: uuid(), start, end };
      });
    offer("toDivider", TOOLS.divider.Icon, () =>
      together([{ op: "delete", ids: idsOf(walls) }, ...dividers()], "Changed walls to dividers"),
    );
  }
  const dividers = only(selection.filter(is("divider")));
  if (dividers.length)
    offer("toWall", TOOLS.wall.Icon, () =>
      together(dividers.map(({ properties }) => board.wall(...ends(properties.axis)))),
    );

  const [room, ...others] = only(selection.filter(isRoom));
  if (room && others.length)
    offer("merge", Combine, () =>
      together(others.map(({ id }) => ({ op: "merge_rooms", rooms: [room.id, id] }))),
    );

  const unsure = selection.filter(
    (element) => element.properties.confidence < 1 && !is("room", "junction")(element),
  );
  if (unsure.length) offer("confirm", Check, () => ({ op: "confirm", ids: idsOf(unsure) }));
  const deletable = selection.filter(
    (element) => !isRoom(element) || element.properties.room_kind === "void",
  );
  if (deletable.length)
    offer("remove", Trash2, () => ({ op: "delete", ids: idsOf(deletable) }), {
      marks: deletable.map((element) => markOf(element, "doomed")),
    });
  return actions;
}
