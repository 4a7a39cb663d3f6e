/** The Place tab. Nothing is saved until it is asked for, and nothing here changes the building's size. */

import { useMutation } from "@tanstack/react-query";
import { useCallback, useState } from "react";

import { change, refresh } from "../../api/queries";
import { Notice } from "../../ui/States";
import { useSteady } from "../../ui/useSteady";
import { ROUTE_COLOUR, UNCOLOURED } from "../colours";
import type { Click } from "../FloorMap";
import { FloorPane } from "../FloorPane";
import type { Georeference, Spot } from "../types";
import type { TabProps } from "../where";
import { Address } from "./Address";
import { Corners } from "./Corners";
import { EarthPane } from "./EarthPane";
import { read, type Typed, written } from "./typed";

const FIELDS = [
  ["latitude", "Latitude"],
  ["longitude", "Longitude"],
  ["bearing_deg", "Bearing"],
] as const;
// Maps copy a position as two figures in one line.
const PAIR = /^\s*(-?\d+\.\d+)\s*[,; ]\s*(-?\d+\.\d+)\s*$/;

export function Placing({ building, mayEdit }: TabProps) {
  const { georeference, middle, base_map } = building;
  const ground = building.floors.find(({ ordinal }) => ordinal === 0)!;
  const [draft, setDraft] = useState<Typed>();
  const [corners, setCorners] = useState<Spot[]>();
  const [showsBase, setShowsBase] = useState(false);
  const typed =
    draft ??
    written(georeference && { ...georeference, latitude: middle.latitude!, longitude: middle.longitude! });
  const move = useCallback((place: Georeference) => setDraft(written(place)), []);
  const pick = useSteady(({ onFloor }: Click) =>
    setCorners((picked = []) => (picked.length < 2 ? [...picked, onFloor] : [onFloor])),
  );
  const save = useMutation({
    mutationFn: async (place: Typed | null) => {
      await change("PATCH", `buildings/${building.id}`, {
        georeference: place && { ...read(place), at: middle.at },
      });
      await refresh("buildings", building.id);
    },
    // What was typed or dragged during the wait is not yet saved.
    onSuccess: (_, saved) => setDraft((now) => (now === saved ? undefined : now)),
  });

  function type(name: keyof Typed, text: string) {
    const [, latitude, longitude] = PAIR.exec(text) ?? [];
    setDraft({ ...typed, ...(latitude && longitude ? { latitude, longitude } : { [name]: text }) });
  }

  const spots = corners?.map((at, index) => ({ at, text: "AB"[index]!, colour: ROUTE_COLOUR })) ?? [];
  return (
    <>
      <div className="desk">
        <div className="panes">
          {corners ? (
            <FloorPane
              level={ground}
              colours={UNCOLOURED.colours}
              selected={null}
              overlay={{ lines: [], spots }}
              onClick={pick}
            />
          ) : (
            <EarthPane
              building={building}
              ground={ground}
              typed={typed}
              showsBase={showsBase}
              onMove={mayEdit ? move : undefined}
            />
          )}
        </div>
      </div>
      <aside className="building-panel">
        {corners ? (
          <Corners building={building} corners={corners} onFit={move} onClose={() => setCorners(undefined)} />
        ) : (
          <>
            <section aria-label="Position">
              <header>
                <h2>Position</h2>
                <span className={draft || !georeference ? "badge" : "quiet"}>
                  {draft ? "Not saved" : georeference ? "Placed" : "Not placed"}
                </span>
              </header>
              <form
                onSubmit={(event) => {
                  event.preventDefault();
                  save.mutate(typed);
                }}
              >
                {FIELDS.map(([name, title]) => (
                  <label key={name} className="line-field">
                    <span>{title}</span>
                    <input
                      value={typed[name]}
                      readOnly={!mayEdit}
                      autoComplete="off"
                      onChange={({ target }) => type(name, target.value)}
                    />
                  </label>
                ))}
                <p className="quiet">
                  In degrees, for the dot in the middle. The bearing is where the top of the plan points,
                  clockwise from north.
                  {mayEdit && " Drag the building to move it, and its handle to turn it."}
                </p>
                <Notice error={save.error} />
                {mayEdit && (
                  <div className="doings">
                    <button className="button small primary" disabled={!draft || save.isPending}>
                      Save position
                    </button>
                    {draft && (
                      <button type="button" className="button small" onClick={() => setDraft(undefined)}>
                        Discard
                      </button>
                    )}
                    {georeference && !draft && (
                      <button type="button" className="button small" onClick={() => save.mutate(null)}>
                        Remove
                      </button>
                    )}
                    <button type="button" className="button small" onClick={() => setCorners([])}>
                      Use two corners
                    </button>
                  </div>
                )}
              </form>
            </section>
            <section aria-label="Base map">
              <h2>Base map</h2>
              {base_map ? (
                <label className="option">
                  <input
                    type="checkbox"
                    checked={showsBase}
                    onChange={({ target }) => setShowsBase(target.checked)}
                  />
                  Show tiles from {new URL(base_map.url).host}, which then learns where you look
                </label>
              ) : (
                <p className="quiet">
                  None is set, so no request leaves this server. Whoever runs it can offer one with
                  PLANLIFT_BASE_MAP_URL.
                </p>
              )}
            </section>
            <Address building={building} mayEdit={mayEdit} />
          </>
        )}
      </aside>
    </>
  );
}
