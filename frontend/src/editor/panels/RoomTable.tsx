/** Every room's data as a sheet: sort, search, type down a column, or paste from a spreadsheet. */

import { ArrowDown, ArrowUp, X } from "lucide-react";
import { type ClipboardEvent, memo, useState } from "react";

import { change } from "../../api/queries";
import type { Floor } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { area, count } from "../../ui/format";
import { idsOf, isRoom, nameOf, NATURAL, type Room, roomsOf } from "../../viewer/elements";
import type { Board } from "../Board";
import { AddField } from "./AddField";
import { type Column, saveColumn, useColumns } from "./columns";
import { Entry } from "./Entry";
import { pasted } from "./pasted";

export function RoomTable({ board, floor, onClose }: { board: Board; floor: Floor; onClose: () => void }) {
  const { plan } = board.scene;
  const columns = useColumns(floor.project, plan);
  const all = plan.features.filter(isRoom);
  // Rows are sorted and searched when asked, and not on each edit, so that none jumps away while it is typed in.
  const [order, setOrder] = useState(() => ({ ids: idsOf(roomsOf(plan)), by: "", rising: true }));
  const [found, setFound] = useState<Set<string>>();
  const [removing, setRemoving] = useState<Column>();
  const rooms = board.scene
    .all([...new Set([...order.ids, ...idsOf(all)])])
    .filter(isRoom)
    .filter(({ id }) => found?.has(id) ?? true);
  const others = rooms.filter(({ properties }) => properties.room_kind !== "room").length;
  const selected = new Set(board.state.get().selected);

  function search(words: string) {
    const holds = ({ properties }: Room) =>
      columns.some(({ read }) => read(properties).toLowerCase().includes(words.trim().toLowerCase()));
    setFound(words.trim() ? new Set(idsOf(all.filter(holds))) : undefined);
  }

  function heading(by: string, label: string, compare: (a: Room, b: Room) => number, column?: Column) {
    const rising = order.by !== by || !order.rising;
    const sort = () =>
      setOrder({ by, rising, ids: idsOf(all.toSorted((a, b) => compare(a, b) * (rising ? 1 : -1))) });
    return (
      <th
        key={by}
        scope="col"
        aria-sort={order.by === by ? (order.rising ? "ascending" : "descending") : undefined}
      >
        <button onClick={sort}>
          {label} {order.by === by && (order.rising ? <ArrowUp /> : <ArrowDown />)}
        </button>
        {column?.fieldId && board.mayEdit && (
          <button
            aria-label={`Remove the field ${label}`}
            title="Remove this field"
            onClick={() => setRemoving(column)}
          >
            <X />
          </button>
        )}
      </th>
    );
  }

  function paste(event: ClipboardEvent) {
    const cell = (event.target as Element).closest("td");
    const text = event.clipboardData.getData("text/plain");
    if (!cell || !board.mayEdit || !/[\t\n]./s.test(text)) return;
    event.preventDefault();
    // What was half typed in the cell is saved first, or it would later go over what is pasted.
    const field = event.target as HTMLElement;
    field.blur();
    field.focus();
    const [top, left] = [cell.closest("tr")!.sectionRowIndex, cell.cellIndex];
    try {
      void board.edit(pasted(text, rooms.slice(top), columns.slice(left)));
    } catch (error) {
      board.session.refuse(error);
    }
  }

  return (
    <section className="room-table" aria-label="Room table">
      <header>
        <h2>
          {count(rooms.length - others, "room")}
          {others > 0 && ` and ${count(others, "other space")}`}
        </h2>
        <input
          type="search"
          aria-label="Search the rooms"
          placeholder="Search"
          onChange={(event) => search(event.target.value)}
        />
        <button className="button small wide-only" onClick={() => board.select(idsOf(rooms))}>
          Select these
        </button>
        {board.mayEdit && <AddField projectId={floor.project} />}
        <button
          className="button icon"
          aria-label="Close the table"
          title="Close the table (T)"
          onClick={onClose}
        >
          <X />
        </button>
      </header>
      <div>
        <table>
          <thead>
            <tr>
              {columns.map((column) =>
                heading(
                  column.key,
                  column.label,
                  (a, b) => NATURAL.compare(column.read(a.properties), column.read(b.properties)),
                  column,
                ),
              )}
              {heading("area", "Net area", (a, b) => a.properties.area_m2 - b.properties.area_m2)}
            </tr>
          </thead>
          <tbody onPaste={paste}>
            {rooms.map((room) => (
              <RoomRow
                key={room.id}
                board={board}
                room={room}
                columns={columns}
                size={area(room.properties.area_m2, plan.scale_source)}
                chosen={selected.has(room.id)}
                mayEdit={board.mayEdit}
              />
            ))}
          </tbody>
        </table>
      </div>
      {removing && (
        <Dialog
          title={`Remove “${removing.label}”?`}
          verb="Remove field"
          danger
          action={() => change("DELETE", `projects/${floor.project}/fields/${removing.fieldId}`)}
          onClose={() => setRemoving(undefined)}
        >
          <p className="quiet">
            Rooms keep the values that they have. The column stays on a floor until its last value there is
            cleared.
          </p>
        </Dialog>
      )}
    </section>
  );
}

interface RowProps {
  board: Board;
  room: Room;
  columns: Column[];
  size: string;
  chosen: boolean;
  mayEdit: boolean;
}

const RoomRow = memo(function RoomRow({ board, room, columns, size, chosen, mayEdit }: RowProps) {
  const show = () => {
    board.select([room.id]);
    board.reveal([room.id]);
  };
  return (
    <tr className={chosen ? "chosen" : ""}>
      {columns.map((column, index) => (
        <td key={column.key}>
          <Entry
            board={board}
            aria-label={`${column.label} of ${nameOf(room)}`}
            readOnly={!mayEdit}
            list={column.list}
            value={column.read(room.properties)}
            save={(text, base) => saveColumn(board, [room.id], column, text, base)}
            onFocus={show}
            onEnter={(field) =>
              field.closest("tr")!.nextElementSibling?.querySelectorAll("input")[index]?.focus()
            }
          />
        </td>
      ))}
      <td>{size}</td>
    </tr>
  );
});
