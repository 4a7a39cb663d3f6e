import { useMutation } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { useRef, useState } from "react";

import { formWith } from "../../api/files";
import { change } from "../../api/queries";
import { Dialog } from "../../ui/Dialog";
import { count } from "../../ui/format";
import { Notice } from "../../ui/States";
import { useContents } from "../queries";
import type { Building, RoomDataPreview } from "../types";
import { floorName, titleOf } from "../words";
import { Figures } from "./Figures";

export function RoomData({ building, mayEdit }: { building: Building; mayEdit: boolean }) {
  const path = `buildings/${building.id}/room-data`;
  const picker = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  const titles = new Map(
    useContents(building).rooms.map((room) => [
      room.id,
      `${titleOf(room)}, ${floorName(building, room.floor)}`,
    ]),
  );

  async function send(file: File, confirm?: string) {
    const form = await formWith(file);
    if (confirm) form.set("confirm", confirm);
    return change<RoomDataPreview>("POST", path, form);
  }

  const {
    data: found,
    variables: file,
    error,
    isPending,
    mutate,
    reset,
  } = useMutation({ mutationFn: (chosen: File) => send(chosen) });

  async function apply({ changes, key }: RoomDataPreview) {
    if (changes.length > 0) await send(file!, key);
    setOutcome(
      changes.length > 0
        ? `Made ${count(changes.length, "change")}. Each floor's history can take them back.`
        : "",
    );
  }

  return (
    <section aria-label="Room data">
      <h2>Room data</h2>
      <p className="quiet">
        Edit names, uses, departments and your own fields in a spreadsheet. Rows are matched by ID or room
        number, and you see every change before it is made.
      </p>
      <div className="doings">
        {["xlsx", "csv"].map((kind) => (
          <a key={kind} className="button" href={`/api/${path}/${kind}/`} download>
            <Download /> {kind.toUpperCase()}
          </a>
        ))}
        {mayEdit && (
          <button className="button" disabled={isPending} onClick={() => picker.current!.click()}>
            <Upload /> {isPending ? "Reading…" : "Bring a file back"}
          </button>
        )}
      </div>
      <input
        ref={picker}
        type="file"
        accept=".xlsx,.csv,.tsv,.txt"
        hidden
        onChange={({ target }) => {
          setOutcome("");
          if (target.files?.[0]) mutate(target.files[0]);
          target.value = "";
        }}
      />
      <Notice error={error} />
      {outcome && <p role="status">{outcome}</p>}
      {found && (
        <Dialog
          title={`Changes in ${file.name}`}
          verb={found.changes.length ? `Make ${count(found.changes.length, "change")}` : "Close"}
          className="room-changes"
          action={() => apply(found)}
          onClose={reset}
        >
          <p className="quiet">
            {count(found.matched, "row")} matched a room
            {found.changes.length === 0 && ", and nothing differs"}.
            {found.ignored.length > 0 && ` Columns that are not read: ${found.ignored.join(", ")}.`}
          </p>
          {found.problems.length > 0 && (
            <Figures
              title="Rows that change nothing"
              headings={["Row", "Why"]}
              rows={found.problems.map(({ line, message }) => [line, message])}
              words={2}
            />
          )}
          {found.changes.length > 0 && (
            <Figures
              title="Changes"
              headings={["Row", "Room", "Column", "From", "To"]}
              rows={found.changes.map(({ line, room, column, before, after }) => [
                line,
                titles.get(room) ?? "",
                column,
                before || "—",
                after || "—",
              ])}
              words={5}
            />
          )}
        </Dialog>
      )}
    </section>
  );
}
