import { change } from "../../api/queries";
import { Dialog, NameField } from "../../ui/Dialog";
import { lengthUnit } from "../../ui/units";
import { useBuildings } from "../queries";
import type { Building, Level } from "../types";
import { typedFigure } from "../words";

interface Props {
  building: Building;
  level: Level;
  onClose: () => void;
}

export function LevelDialog({ level, onClose }: Props) {
  const { sign: unit, unit_m } = lengthUnit();
  const figure = (m: number) => String(Number((m / unit_m).toFixed(3)));
  const fields = [
    { name: "height", title: "Height to the ceiling", m: level.height_m, stated: !level.height_assumed },
    {
      name: "elevation",
      title: "Elevation above the ground floor",
      m: level.elevation_m,
      stated: level.elevation_stated,
    },
  ];

  async function save(form: FormData) {
    const measures = fields.map(({ name }) => {
      const typed = (form.get(name) as string).replace(unit, "").trim();
      return [`${name}_m`, typed ? typedFigure(typed, name) * unit_m : null] as const;
    });
    await change("PATCH", `floors/${level.id}/level`, {
      name: form.get("name"),
      ...Object.fromEntries(measures),
    });
  }

  return (
    <Dialog title="Name, height and elevation" verb="Save" action={save} onClose={onClose}>
      <NameField value={level.name} />
      {fields.map(({ name, title, m, stated }) => (
        <label key={name} className="field">
          {title} ({unit})
          <input
            name={name}
            defaultValue={stated ? figure(m) : ""}
            placeholder={`${figure(m)}, assumed`}
            autoComplete="off"
          />
        </label>
      ))}
      <p className="quiet">
        What you leave empty is assumed. For a mezzanine, give the floor below its full height, and this one
        an elevation within it.
      </p>
    </Dialog>
  );
}

export function CopyDialog({ level, onClose }: Props) {
  return (
    <Dialog
      title={`Copy “${level.name}”`}
      verb="Copy"
      action={(form) => change("POST", `floors/${level.id}/copy`, { name: form.get("name") })}
      onClose={onClose}
    >
      <NameField value={`${level.name} copy`} />
      <p className="quiet">The copy goes right above it, with the same rooms, numbers and pins.</p>
    </Dialog>
  );
}

export function MoveDialog({ building, level, onClose }: Props) {
  const others = useBuildings(building.project).data?.filter(({ id }) => id !== building.id);

  async function move(form: FormData) {
    const path = `projects/${building.project}/buildings`;
    const to =
      form.get("building") ?? (await change<{ id: string }>("POST", path, { name: form.get("name") })).id;
    await change("PATCH", `floors/${level.id}/level`, { building: to });
  }

  return (
    others && (
      <Dialog title={`Move “${level.name}”`} verb="Move" action={move} onClose={onClose}>
        {others.length > 0 ? (
          <label className="field">
            To the top of
            <select name="building">
              {others.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        ) : (
          <>
            <p className="quiet">This project has no other building yet. Name a new one.</p>
            <NameField />
          </>
        )}
      </Dialog>
    )
  );
}
