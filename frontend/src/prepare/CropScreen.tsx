import { useMutation } from "@tanstack/react-query";
import { Combine, Plus, RotateCcw, RotateCw, Scan, Undo2, X } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { ApiError } from "../api/client";
import type { Floor } from "../api/types";
import type { Crop, Page, PagePoint, Upload } from "../projects/types";
import { findPage, type Located, pageName, recognisePage } from "../projects/uploads";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/States";
import { useKeys } from "../ui/useKeys";
import { CropPane } from "./CropPane";
import { PageChoice } from "./PageChoice";
import { Screen } from "./Screen";
import { bounds, isRectangle, WHOLE } from "./shapes";

interface Props {
  projectId: string;
  shown: Located;
  uploads: Upload[];
  floors: Floor[];
  /** The floor to renew, where that is settled, and the sheet to start from. */
  renews?: Floor;
  from?: Page;
  back: string;
}

interface Joining {
  /** Null until the other page is chosen. */
  page: string | null;
  crop: Crop;
  here: PagePoint[];
  there: PagePoint[];
}

function joiningOf(sheet?: Page): Joining | undefined {
  if (!sheet?.cut?.join) return undefined;
  const { crop, pairs } = sheet.cut.join;
  return {
    page: sheet.second,
    crop,
    here: pairs.map((pair) => pair.first),
    there: pairs.map((pair) => pair.second),
  };
}

/** Crop, rotate, flatten and join a page, then recognise it: as new floors, or to renew one. */
export function CropScreen({ projectId, shown, uploads, floors, renews, from, back }: Props) {
  const navigate = useNavigate();
  const [crops, setCrops] = useState([from?.cut?.crop ?? WHOLE]);
  const [active, setActive] = useState(0);
  const [free, setFree] = useState(() => !isRectangle(from?.cut?.crop.corners));
  const [joining, setJoining] = useState(() => joiningOf(from));
  const [absorbing, setAbsorbing] = useState(true);
  const [chosen, setChosen] = useState<string>();
  const [question, setQuestion] = useState<string>();

  const onThisPage = floors.filter(({ id }) => shown.page.floors.includes(id));
  const target =
    renews ?? onThisPage.find(({ id }) => (chosen === undefined ? onThisPage.length === 1 : id === chosen));
  const second = findPage(uploads, ({ id }) => id === joining?.page);
  const halves = floors.filter(({ id }) => second?.page.floors.includes(id) && id !== target?.id);
  const half = halves.length === 1 && !halves[0]!.edited ? halves[0] : undefined;
  const ready = joining
    ? second && joining.here.length === 2 && joining.there.length === 2
    : crops.length === 1 || crops.every(({ corners }) => corners);
  const crop = crops[active]!;

  const update = (values: Partial<Crop>) => setCrops(crops.with(active, { ...crop, ...values }));
  const turn = (by: number) => update({ quarter_turns: (crop.quarter_turns + by + 4) % 4 });
  const reset = () => update(WHOLE);
  function toggleFree() {
    if (free) setCrops(crops.map((each) => ({ ...each, corners: each.corners && bounds(each.corners) })));
    setFree(!free);
  }

  async function send(replaceEdits: boolean) {
    const join = joining && {
      page: joining.page,
      crop: joining.crop,
      pairs: joining.here.map((first, index) => ({ first, second: joining.there[index] })),
      absorbs: absorbing ? half?.id : undefined,
    };
    const body = { crops, join, floor: target?.id, replace_edits: replaceEdits };
    const following = await recognisePage(projectId, shown.page.id, body);
    await navigate(renews ? following : back, { replace: true });
  }

  const recognise = useMutation({
    mutationFn: () =>
      send(false).catch((error: unknown) => {
        if (!(target && error instanceof ApiError && error.message.includes("manual edits"))) throw error;
        setQuestion(error.message);
      }),
  });
  useKeys({
    "[": () => turn(-1),
    "]": () => turn(1),
    c: toggleFree,
    r: reset,
    escape: () => void navigate(back),
  });

  const tools = (
    <div className="task-tools">
      <button className="button" aria-label="Rotate left" title="Rotate left ([)" onClick={() => turn(-1)}>
        <RotateCcw />
      </button>
      <button className="button" aria-label="Rotate right" title="Rotate right (])" onClick={() => turn(1)}>
        <RotateCw />
      </button>
      <button
        className="button"
        aria-pressed={free}
        title="Move each corner by itself (C)"
        onClick={toggleFree}
      >
        <Scan /> Flatten a photo
      </button>
      <button className="button" title="Back to the whole page (R)" onClick={reset}>
        <Undo2 /> Reset
      </button>
    </div>
  );

  const panel = (
    <>
      <p className="quiet">{advice(joining, free)}</p>
      {!renews && onThisPage.length > 0 && (
        <label className="field">
          {crops.length > 1 ? "Crop 1 becomes" : "The result becomes"}
          <select value={target?.id ?? ""} onChange={(event) => setChosen(event.target.value)}>
            {onThisPage.map(({ id, name }) => (
              <option key={id} value={id}>
                A new revision of {name}
              </option>
            ))}
            <option value="">A new floor</option>
          </select>
        </label>
      )}
      {crops.length > 1 && (
        <ul className="crops">
          {crops.map((each, index) => (
            <li key={index}>
              <button className="button" aria-pressed={index === active} onClick={() => setActive(index)}>
                Crop {index + 1} {!each.corners && "(drag its box)"}
              </button>
              <button
                className="button icon"
                aria-label={`Remove crop ${index + 1}`}
                onClick={() => {
                  setCrops(crops.toSpliced(index, 1));
                  setActive(0);
                }}
              >
                <X />
              </button>
            </li>
          ))}
        </ul>
      )}
      {!joining && !renews && (
        <button
          className="button"
          onClick={() => {
            setCrops([...crops, { ...WHOLE, quarter_turns: crop.quarter_turns }]);
            setActive(crops.length);
          }}
        >
          <Plus /> Crop another floor
        </button>
      )}
      {crops.length === 1 && (
        <button
          className="button"
          onClick={() => setJoining(joining ? undefined : { page: null, crop: WHOLE, here: [], there: [] })}
        >
          {joining ? <X /> : <Combine />} {joining ? "Do not join" : "Join with another sheet"}
        </button>
      )}
      {half && (
        <label className="option">
          <input type="checkbox" checked={absorbing} onChange={() => setAbsorbing(!absorbing)} />
          Then delete “{half.name}”, so that its rooms count once
        </label>
      )}
      {!half && halves.length > 0 && (
        <p className="quiet">The other sheet’s floors stay. Delete any that the joined floor replaces.</p>
      )}
      <footer>
        <Notice error={recognise.error} />
        <button
          className="button primary"
          disabled={!ready || recognise.isPending}
          onClick={() => recognise.mutate()}
        >
          {target ? "Recognise again" : "Recognise"}
        </button>
      </footer>
    </>
  );

  return (
    <Screen title={renews?.name ?? pageName(shown)} back={back} tools={tools} panel={panel}>
      <CropPane
        shown={shown}
        crops={crops}
        active={active}
        free={free}
        onCorners={(corners) => update({ corners })}
        points={joining?.here}
        onPoints={(here) => setJoining({ ...joining!, here })}
      />
      {joining && second && (
        <CropPane
          shown={second}
          crops={[joining.crop]}
          active={0}
          free={free || !isRectangle(joining.crop.corners)}
          onCorners={(corners) => setJoining({ ...joining, crop: { ...joining.crop, corners } })}
          points={joining.there}
          onPoints={(there) => setJoining({ ...joining, there })}
        />
      )}
      {joining && !second && (
        <section className="task-choice" aria-label="The other sheet">
          <h2>Which sheet shows the rest of this floor?</h2>
          <p className="quiet">If it is not here, add its file to the project first.</p>
          <PageChoice
            uploads={uploads}
            except={shown.page.id}
            onChoose={({ id }) => setJoining({ ...joining, page: id })}
          />
        </section>
      )}
      {question && (
        <Dialog
          title="Replace manual edits?"
          verb="Replace"
          action={() => send(true)}
          onClose={() => setQuestion(undefined)}
        >
          <p className="quiet">{question}</p>
        </Dialog>
      )}
    </Screen>
  );
}

function advice(joining: Joining | undefined, free: boolean): string {
  if (joining)
    return "Click two places, far apart, that both sheets show, in the same order on each. Zoom in and drag them to be exact.";
  if (free) return "Drag each corner onto a corner of the paper, or of anything that is really a rectangle.";
  return "Drag a box round the plan, or move its corners. The arrow keys move the corner that has the focus. Shift and drag moves the view.";
}
