import { Layers } from "lucide-react";
import { useEffect, useState } from "react";

import type { Sheet } from "../../api/types";
import { units } from "../../ui/units";
import { type Layer, LAYERS } from "../../viewer/elements";
import { Pane, useStage } from "../../viewer/Pane";
import { PlanMap } from "../../viewer/PlanMap";
import type { Board } from "../Board";
import { COMMANDS, tip, useCommands } from "../commands";
import { CommandButton } from "./CommandButton";

// Faint enough for the model to stand out, and strong enough to check it against.
const USUAL_FADE = 0.45;

const build = (target: HTMLElement) => new PlanMap(target);

export function PlanPane({ board, sheet }: { board: Board; sheet: Sheet | null }) {
  const [map, mount] = useStage(build);
  const [fade, setFade] = useState(USUAL_FADE);
  const [layers, setLayers] = useState(false);
  const [darkened, setDarkened] = useState(false);
  const { hidden } = board.state.get();
  const system = units.get();
  const switchUnits = () => units.set(system === "metric" ? "imperial" : "metric");
  const switchLayer = (layer: Layer) =>
    board.state.update({
      hidden: hidden.includes(layer) ? hidden.filter((other) => other !== layer) : [...hidden, layer],
    });

  useEffect(() => map && board.attach(map), [board, map]);
  useEffect(() => map?.showSheet(sheet), [map, sheet]);
  useEffect(() => map?.fade(sheet ? fade : 0), [map, sheet, fade]);
  useEffect(() => map?.hide(hidden), [map, hidden, system]);
  useCommands({
    drawing: () => setFade(fade < 1 ? 1 : USUAL_FADE),
    darken: () => setDarkened(!darkened),
    units: switchUnits,
  });

  return (
    <Pane label="2D plan" stage={map} mount={mount}>
      <div className="floating showing">
        <CommandButton command="layers" Icon={Layers} pressed={layers} run={() => setLayers(!layers)} />
        <button
          className="button icon"
          aria-label={`Units: ${system === "metric" ? "metres" : "feet"}`}
          title={tip("units")}
          onClick={switchUnits}
        >
          {system === "metric" ? "m" : "ft"}
        </button>
        {sheet && (
          <label className="fade" title={tip("drawing", "Fade between the model and the drawing")}>
            Drawing
            <input
              type="range"
              min={0}
              max={1}
              step={0.05}
              value={fade}
              onChange={(event) => setFade(event.target.valueAsNumber)}
            />
          </label>
        )}
      </div>
      <div className="floating layers" role="group" aria-label="Layers to show" hidden={!layers}>
        {(Object.keys(LAYERS) as Layer[]).map((layer) => (
          <label key={layer} className="option">
            <input type="checkbox" checked={!hidden.includes(layer)} onChange={() => switchLayer(layer)} />{" "}
            {layer}
          </label>
        ))}
        {sheet && (
          <label className="option" title={tip("darken")}>
            <input
              type="checkbox"
              className="darken"
              checked={darkened}
              onChange={() => setDarkened(!darkened)}
            />{" "}
            {COMMANDS.darken.label}
          </label>
        )}
      </div>
    </Pane>
  );
}
