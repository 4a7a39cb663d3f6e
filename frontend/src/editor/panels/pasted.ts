import { type Operation, type RoomData, together } from "../../api/operations";
import { count } from "../../ui/format";
import type { Room } from "../../viewer/elements";
import type { Column } from "./columns";

// A spreadsheet quotes a cell that holds a line break or a tab, which must not shift the cells after it.
const QUOTED_CELL = /(?<=^|[\t\n])"((?:[^"]|"")*)"(?=$|[\t\r\n])/g;

function unquoted(cell: string, inside: string): string {
  return /[\t\n]/.test(inside) ? inside.replace(/[\t\r\n]+/g, " ").replaceAll('""', '"') : cell;
}

/** Cells copied from a spreadsheet, laid over the table from its top left corner. */
export function pasted(text: string, rooms: Room[], columns: Column[]): Operation {
  const lines = text
    .replace(QUOTED_CELL, unquoted)
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => line.split("\t"));
  if (lines.length > rooms.length || lines.some((cells) => cells.length > columns.length))
    throw new Error(
      `Those cells do not fit: from here there is space for ${count(rooms.length, "row")} of ${count(columns.length, "column")}.`,
    );
  const edits = lines.map((cells, row): Operation => {
    const parts = cells.map((cell, index) => columns[index]!.write(cell));
    const data = parts.reduce<RoomData>(
      (sum, part) => ({ ...sum, ...part, fields: { ...sum.fields, ...part.fields } }),
      {},
    );
    return { op: "edit_rooms", rooms: [rooms[row]!.id], ...data };
  });
  return together(edits, `Pasted data into ${count(lines.length, "room")}`);
}
