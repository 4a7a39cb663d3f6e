import { Download, Lock } from "lucide-react";
import { Link } from "react-router";

import { isWorking } from "../api/queries";
import { fileSize } from "../ui/format";
import type { Export, Format, Remedy } from "./formats";
import { type Exports, fileOf } from "./useExports";

interface Props {
  format: Format;
  about?: string;
  href?: string;
  job?: Export;
  exports: Exports;
  onLeave: () => void;
}

export function Fix({ fix, onLeave }: { fix: Remedy; onLeave: () => void }) {
  return (
    <Link className="fix" to={fix.page} onClick={onLeave}>
      {fix.fix}
    </Link>
  );
}

export function FormatRow({ format, about, href, job, exports, onLeave }: Props) {
  const name = (
    <strong>
      {format.title} <span className="quiet">{format.suffix}</span>
    </strong>
  );
  const face = (detail = about) => (
    <>
      <Download /> {name} <span className="quiet">{detail}</span>
    </>
  );

  if (format.needs.length > 0) {
    return (
      <li className="format">
        <Lock /> {name}
        <span>
          {format.needs.map((fix) => (
            <Fix key={fix.need} fix={fix} onLeave={onLeave} />
          ))}
        </span>
      </li>
    );
  }
  if (job && isWorking(job)) {
    return (
      <li className="format">
        <Download /> {name}
        <span className="writing quiet">
          {job.state === "waiting" ? (
            "Waiting for a worker"
          ) : (
            <progress
              aria-label={`Writing ${format.title}`}
              value={format.name === "zip" ? job.done : undefined}
            />
          )}
          <button className="link" onClick={() => exports.cancel(job)}>
            Cancel
          </button>
        </span>
      </li>
    );
  }
  return (
    <li>
      {job?.state === "done" ? (
        <a className="format" href={fileOf(job)} download>
          {face(`Ready, ${fileSize(job.size_bytes!)}`)}
        </a>
      ) : format.slow ? (
        <button className="format" onClick={() => exports.order(format.name)}>
          {face()}
        </button>
      ) : (
        <a className="format" href={href} download>
          {face()}
        </a>
      )}
      {job?.error && (
        <p className="field-error" role="alert">
          {job.error}
        </p>
      )}
    </li>
  );
}
