import { X } from "lucide-react";

import { Notice } from "../../ui/States";
import { KINDS } from "../../viewer/elements";
import { useChange } from "../queries";
import type { Links, Shaft } from "../types";
import type { TabProps } from "../where";
import { floorName } from "../words";

/** Numbered on each floor from west to east, as the 2D view labels them. */
export function shaftNames(found?: Links): Map<string, string> {
  const ordered = found?.shafts.toSorted((a, b) => a.at[0] - b.at[0]) ?? [];
  const groups = Map.groupBy(ordered, ({ floor, kind }) => floor + kind);
  return new Map(
    [...groups.values()].flatMap((group) =>
      group.map(({ id, kind }, i) => [id, `${KINDS[kind].noun} ${i + 1}`] as const),
    ),
  );
}

export function LinkList({ building, mayEdit, where, found }: TabProps & { found: Links }) {
  const { mutate, error } = useChange(building);
  const names = shaftNames(found);
  const shafts = new Map(found.shafts.map((shaft) => [shaft.id, shaft]));
  const indexOf = (floor: string) => building.floors.findIndex(({ id }) => id === floor);
  const placed = ({ id, floor }: Shaft) => `${names.get(id)} on ${floorName(building, floor)}`;
  const send = (verb: string, first: string, second: string) =>
    mutate(["POST", `buildings/${building.id}/${verb}`, { first, second }]);

  function row(shaft: Shaft) {
    const above = found.links
      .filter(({ lower }) => lower === shaft.id)
      .map(({ upper }) => shafts.get(upper)!);
    const others = found.shafts.filter(
      (other) =>
        other.kind === shaft.kind && indexOf(other.floor) > indexOf(shaft.floor) && !above.includes(other),
    );
    return (
      <li key={shaft.id}>
        <span title={shaft.room ?? undefined}>{names.get(shaft.id)}</span>
        <div>
          {above.map((upper) => (
            <p key={upper.id}>
              <span>up to {placed(upper)}</span>
              {mayEdit && (
                <button
                  className="button icon"
                  aria-label={`Unlink ${placed(shaft)} from ${placed(upper)}`}
                  onClick={() => send("unlink", shaft.id, upper.id)}
                >
                  <X />
                </button>
              )}
            </p>
          ))}
          {above.length === 0 &&
            (mayEdit && others.length > 0 ? (
              <select
                aria-label={`Link ${placed(shaft)}`}
                value=""
                onChange={({ target }) => send("link", shaft.id, target.value)}
              >
                <option value="">Not linked. Link to…</option>
                {others.map((other) => (
                  <option key={other.id} value={other.id}>
                    {placed(other)}
                  </option>
                ))}
              </select>
            ) : (
              <p className="quiet">ends here</p>
            ))}
        </div>
      </li>
    );
  }

  return (
    <section aria-label="Stairs and lifts">
      <h2>Stairs and lifts</h2>
      <Notice error={error} />
      {building.floors
        .slice(0, -1)
        .toReversed()
        .map((level) => {
          const own = found.shafts
            .filter(({ floor }) => floor === level.id)
            .toSorted((a, b) => a.at[0] - b.at[0]);
          const linked = own.filter(({ id }) => found.links.some(({ lower }) => lower === id)).length;
          return (
            <details key={level.id} className="shafts">
              <summary onClick={() => where.view === "2d" && where.go({ floor: level.id })}>
                Up from {level.name}{" "}
                <span className={linked ? "quiet" : "badge"}>
                  {linked} of {own.length} linked
                </span>
              </summary>
              <ul>{own.map(row)}</ul>
              {own.length === 0 && <p className="quiet">Open the floor and draw its stairs and lifts.</p>}
            </details>
          );
        })}
    </section>
  );
}
