import { useState } from "react";

import { change } from "../api/queries";
import type { Building } from "../building/types";
import { Dialog, NameField } from "../ui/Dialog";
import type { ShareLink } from "./types";

const USUAL_DAYS = 30;
const DAY_MS = 86_400_000;

/** As a date field takes it, in this browser's time zone. */
const dateOf = (time: Date) =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

interface Props {
  building: Building;
  /** Without it, a link is made. */
  link?: ShareLink;
  onClose: () => void;
}

export function LinkDialog({ building, link, onClose }: Props) {
  const [now] = useState(() => new Date());
  const [locked, setLocked] = useState(link?.has_password ?? false);
  const lastDay = dateOf(
    new Date(link && link.state !== "expired" ? link.expires : now.getTime() + USUAL_DAYS * DAY_MS),
  );

  function save(form: FormData) {
    const password = form.get("password");
    const body = {
      name: form.get("name"),
      expires: new Date(`${form.get("expires") as string}T23:59:59`).toISOString(),
      downloads: form.has("downloads"),
      ...(password !== "" && { password: password ?? "" }),
    };
    return link
      ? change("PATCH", `share-links/${link.id}`, body)
      : change("POST", `buildings/${building.id}/share-links`, body);
  }

  return (
    <Dialog
      title={link ? "Change the link" : "New link"}
      verb={!link ? "Make link" : link.state === "paused" ? "Save and resume" : "Save"}
      action={save}
      onClose={onClose}
    >
      <NameField value={link?.name} hint="Whom it is for, such as Visitors" />
      <label className="field">
        Last day
        <input type="date" name="expires" required min={dateOf(now)} defaultValue={lastDay} />
      </label>
      <label className="option">
        <input type="checkbox" name="downloads" defaultChecked={link?.downloads} /> Offer downloads, such as
        PDF and IFC
      </label>
      <label className="option">
        <input type="checkbox" checked={locked} onChange={({ target }) => setLocked(target.checked)} /> Ask
        for a password
      </label>
      {locked && (
        <label className="field">
          Password
          <input
            name="password"
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            minLength={8}
            required={!link?.has_password}
            placeholder={link?.has_password ? "Leave empty to keep it" : "At least 8 characters"}
          />
        </label>
      )}
    </Dialog>
  );
}
