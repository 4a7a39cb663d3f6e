import { useState } from "react";

import { Notice } from "../../ui/States";
import { KINDS } from "../../viewer/elements";
import { distance } from "../../viewer/vectors";
import { toFloor } from "../flat";
import { GHOST_COLOUR, type Overlay } from "../FloorMap";
import { useChange } from "../queries";
import type { Building, Level, Spot } from "../types";

export interface Pairing {
  floor: string;
  onto: string;
  /** By turns on the floor and on the ghost. */
  points: Spot[];
}

export function pairingOverlay({ points }: Pairing): Overlay {
  return {
    lines: [points.slice(0, 2), points.slice(2)].filter((pair) => pair.length === 2),
    spots: points.map((at, i) => ({
      at,
      text: i < 2 ? "A" : "B",
      colour: i % 2 ? GHOST_COLOUR : KINDS.wall.colour,
    })),
  };
}

interface Props {
  building: Building;
  pairing: Pairing;
  moving: Level;
  fixed: Level;
  onChange: (pairing?: Pairing) => void;
}

export function AlignPanel({ building, pairing, moving, fixed, onChange }: Props) {
  const { mutate, error, isPending } = useChange(building);
  const [rescales, setRescales] = useState(moving.scale_source === "estimate");
  const [a, toA, b, toB] = pairing.points;
  const steps = [
    `Click a corner of ${moving.name}`,
    "Click the same corner of the pink ghost",
    "Click a second corner, far from the first",
    "Click that corner of the ghost",
  ];

  function apply() {
    const body = {
      onto: fixed.id,
      points: [a!, b!].map((spot) => toFloor(moving.to_building, spot)),
      targets: [toA!, toB!].map((spot) => toFloor(fixed.to_building, spot)),
      keep_scale: !rescales,
    };
    mutate(["POST", `floors/${moving.id}/align`, body], {
      onSuccess: () => onChange({ ...pairing, points: [] }),
    });
  }

  const growth = toB && distance(toA!, toB) / distance(a!, b!);
  return (
    <section aria-label="Align">
      <h2>Align {moving.name}</h2>
      <label className="field">
        Over the ghost of
        <select
          value={fixed.id}
          onChange={({ target }) => onChange({ ...pairing, onto: target.value, points: [] })}
        >
          {building.floors
            .filter(({ id }) => id !== moving.id)
            .toReversed()
            .map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
        </select>
      </label>
      <ol className="pairing">
        {steps.map((step, index) => (
          <li key={index} aria-current={index === pairing.points.length && "step"}>
            {step}
          </li>
        ))}
      </ol>
      <label className="option">
        <input type="checkbox" checked={rescales} onChange={({ target }) => setRescales(target.checked)} />
        Rescale it to fit{growth && Number.isFinite(growth) ? ` (× ${growth.toFixed(3)})` : ""}
      </label>
      <Notice error={error} />
      <div className="doings">
        <button className="button small primary" disabled={!toB || isPending} onClick={apply}>
          Align
        </button>
        <button
          className="button small"
          disabled={!a}
          onClick={() => onChange({ ...pairing, points: pairing.points.slice(0, -1) })}
        >
          Take back a point
        </button>
        <button className="button small" onClick={() => onChange()}>
          Close
        </button>
      </div>
    </section>
  );
}
