import { useIsMutating } from "@tanstack/react-query";

import { change } from "../api/queries";
import type { Building } from "../building/types";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import type { Sharing } from "./types";

const SWITCHES = ["department", "capacity", "pin_notes", "locks", "place"] as const;
const LISTS = ["room_fields", "pins"] as const;

interface Props {
  building: Building;
  sharing: Sharing;
  onClose: () => void;
}

/** Whatever is not ticked stays private, so a field or a kind of pin that is added later starts so. */
export function PublishDialog({ building, sharing: { draft, publication }, onClose }: Props) {
  const before = publication?.disclosure;
  const isWorking = useIsMutating() > 0;
  const publish = (form: FormData) =>
    change("POST", `buildings/${building.id}/publication`, {
      ...Object.fromEntries(SWITCHES.map((name) => [name, form.has(name)])),
      ...Object.fromEntries(LISTS.map((name) => [name, form.getAll(name)])),
    });
  const option = (name: (typeof SWITCHES)[number], label: string) => (
    <label className="option">
      <input type="checkbox" name={name} defaultChecked={before?.[name]} /> {label}
    </label>
  );
  const options = (name: (typeof LISTS)[number]) =>
    draft[name].map((value) => (
      <label className="option" key={value}>
        <input type="checkbox" name={name} value={value} defaultChecked={before?.[name].includes(value)} />{" "}
        {value}
      </label>
    ));

  return (
    <Dialog
      title="What may visitors see?"
      className="publishing"
      verb={isWorking ? "Publishing…" : "Publish"}
      action={publish}
      onClose={onClose}
    >
      <p className="quiet">
        They see the walls, each room’s number, name and use, and these names:{" "}
        {[building, ...building.floors].map(({ name }) => `“${name}”`).join(", ")}. The rest is private unless
        you tick it.
      </p>
      <fieldset>
        <legend>Room fields</legend>
        {option("department", "Department")}
        {option("capacity", "Capacity")}
        {options("room_fields")}
      </fieldset>
      {draft.pins.length > 0 && (
        <fieldset>
          <legend>Pins</legend>
          {options("pins")}
          {option("pin_notes", "Notes on these pins")}
        </fieldset>
      )}
      <fieldset>
        <legend>Building</legend>
        {option("locks", "Locked doors")}
        {option("place", "Position and address")}
      </fieldset>
      <p className="quiet">
        {draft.hidden_rooms
          ? `${count(draft.hidden_rooms, "hidden room")} will be left blank.`
          : "No room is hidden."}{" "}
        To hide one, select it in its floor’s editor and set “Shared maps” to Hidden.
      </p>
    </Dialog>
  );
}
