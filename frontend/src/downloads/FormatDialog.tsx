/** The dialog of every format, for a building or for one of its floors. */

import "./downloads.css";

import { Modal } from "../ui/Modal";
import { Notice, Waiting } from "../ui/States";
import { Fix, FormatRow } from "./FormatRow";
import { type Export, type Format, GROUPS } from "./formats";
import type { Exports } from "./useExports";

interface Props {
  formats?: Format[];
  error: Error | null;
  /** Without it, there is only the building. */
  scope?: { isWhole: boolean; setIsWhole: (isWhole: boolean) => void };
  /** Only formats that are not slow need an address. */
  hrefOf?: (format: Format) => string;
  jobOf: (format: Format) => Export | undefined;
  exports: Exports;
  onClose: () => void;
}

export function FormatDialog({ formats, error, scope, hrefOf, jobOf, exports, onClose }: Props) {
  const everything = formats?.find(({ name }) => name === "zip");
  const grouped = Map.groupBy(
    formats?.filter((each) => each !== everything) ?? [],
    ({ name }) => Object.keys(GROUPS).find((title) => name in GROUPS[title]!) ?? "Data",
  );
  const row = (format: Format, about?: string) => (
    <FormatRow
      key={format.name}
      format={format}
      about={about}
      href={hrefOf?.(format)}
      job={jobOf(format)}
      exports={exports}
      onLeave={onClose}
    />
  );

  const scopes = scope && (
    <div className="views" role="group" aria-label="What to download">
      <button aria-pressed={!scope.isWhole} onClick={() => scope.setIsWhole(false)}>
        This floor
      </button>
      <button aria-pressed={scope.isWhole} onClick={() => scope.setIsWhole(true)}>
        Whole building
      </button>
    </div>
  );

  return (
    <Modal
      title={scope ? "Download" : "Download the building"}
      className="downloads"
      tools={scopes}
      onClose={onClose}
    >
      <Notice error={error ?? exports.error} />
      {!formats && !error && <Waiting />}
      {formats?.length === 0 && (
        <p className="quiet">This building is too large for one file. Download it floor by floor.</p>
      )}
      {everything && everything.advice.length > 0 && (
        <p className="heed">
          For the best files:{" "}
          {everything.advice.map((fix) => (
            <Fix key={fix.need} fix={fix} onLeave={onClose} />
          ))}
        </p>
      )}
      {everything && (
        <ul className="everything">
          {row(
            { ...everything, title: "Download everything", advice: [] },
            "Every format that can be written, in one ZIP",
          )}
        </ul>
      )}
      <div className="format-groups">
        {Boolean(formats?.length) &&
          Object.entries(GROUPS).map(([title, about]) => (
            <section key={title} aria-label={title}>
              <h3>{title}</h3>
              <ul>{grouped.get(title)?.map((format) => row(format, about[format.name]))}</ul>
            </section>
          ))}
      </div>
    </Modal>
  );
}
