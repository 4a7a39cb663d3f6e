import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Crop, Download, File, Files, FileWarning, RotateCw, X } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { change, isWorking } from "../api/queries";
import { count, fileSize } from "../ui/format";
import { ItemMenu } from "../ui/ItemMenu";
import { Notice } from "../ui/States";
import { Progress, Steps } from "./Progress";
import { TraceByHand } from "./TraceByHand";
import { dismiss, send, type Transfer } from "./transfers";
import type { Job, Upload } from "./types";

function Row({
  name,
  picture,
  menu,
  children,
}: {
  name: string;
  picture: ReactNode;
  menu: ReactNode;
  children: ReactNode;
}) {
  return (
    <li className="row">
      <div className="row-picture">{picture}</div>
      <div className="row-body">
        <strong title={name}>{name}</strong>
        {children}
      </div>
      {menu}
    </li>
  );
}

function Retry({ onClick }: { onClick: () => void }) {
  return (
    <button className="button small" onClick={onClick}>
      <RotateCw /> Retry
    </button>
  );
}

export function TransferRow({ transfer }: { transfer: Transfer }) {
  const { file, error } = transfer;
  const remove = (
    <button className="button icon" aria-label={`Dismiss ${file.name}`} onClick={() => dismiss(transfer.key)}>
      <X />
    </button>
  );
  return (
    <Row name={file.name} picture={error ? <FileWarning /> : <File />} menu={error && remove}>
      {error ? <Problem>{error}</Problem> : <Steps label="Uploading…" steps={1} done={transfer.sent} />}
      {error && transfer.mayRetry && <Retry onClick={() => send(transfer)} />}
    </Row>
  );
}

function Problem({ children }: { children: string }) {
  return (
    <p className="field-error" role="alert">
      {children}
    </p>
  );
}

export function UploadRow({ upload, mayEdit }: { upload: Upload; mayEdit: boolean }) {
  const retry = useMutation({ mutationFn: () => change("POST", `uploads/${upload.id}/retry`) });
  const { pages, sheets, jobs } = upload;
  const pictured = pages.filter((page) => page.has_thumbnail);
  const cover = pictured.find((page) => page.floors.length > 0) ?? pictured[0];
  const floorCount = upload.imported_floors + new Set(pages.flatMap((page) => page.floors)).size;
  const proposals = [...pages, ...sheets].flatMap((page) => page.proposals);
  const problems = messagesOf(upload, "failed");
  const mayRetry = !isWorking(upload) && !retry.isPending && jobs.some((job) => job.may_retry);
  const only = pages.length === 1 ? pages[0] : undefined;
  const unused = upload.state === "done" && floorCount + proposals.length === 0;
  const blank = only && jobs.find((job) => job.state === "empty" && !job.floor);
  const original = (
    <a
      className={mayEdit ? undefined : "button icon"}
      href={`/api/uploads/${upload.id}/file/`}
      aria-label="Download original"
      download
    >
      <Download /> {mayEdit && "Download original"}
    </a>
  );
  const icon = problems.length ? <FileWarning /> : <File />;

  return (
    <Row
      name={upload.name}
      picture={cover ? <img src={`/api/pages/${cover.id}/thumbnail/`} alt="" loading="lazy" /> : icon}
      menu={
        mayEdit ? (
          <ItemMenu kind="upload" item={upload}>
            {original}
          </ItemMenu>
        ) : (
          original
        )
      }
    >
      {isWorking(upload) && <Progress upload={upload} />}
      {upload.state === "choosing" && (
        <p className="quiet">{count(pages.length, "page")}, not recognised yet</p>
      )}
      {!isWorking(upload) && floorCount > 0 && (
        <p className="quiet done">
          <CircleCheck /> {count(floorCount, "floor")} · {fileSize(upload.size_bytes)}
        </p>
      )}
      {unused && <p className="quiet">No floor lies on it now</p>}
      {messagesOf(upload, "empty").map((message) => (
        <p key={message} className="quiet" role="status">
          {message}
        </p>
      ))}
      {problems.map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      {mayEdit && (
        <div className="row-actions">
          {proposals.map((floor) => (
            <Link key={floor} className="button small primary" to={`?renewing=${floor}`}>
              Review changes
            </Link>
          ))}
          {mayRetry && <Retry onClick={() => retry.mutate()} />}
          {pages.length > 0 && upload.state !== "choosing" && (
            <Link className="button small" to={only ? `?crop=${only.id}` : `?pages=${upload.id}`}>
              {only ? <Crop /> : <Files />} {!only ? "Pages" : unused ? "Recognise again" : "Crop or join"}
            </Link>
          )}
          {blank && <TraceByHand page={sheets.find(({ id }) => id === blank.page) ?? only} />}
        </div>
      )}
      <Notice error={retry.error} />
    </Row>
  );
}

/** Each message once, with the pages that it concerns. */
function messagesOf(upload: Upload, state: Job["state"]): string[] {
  const ended = upload.jobs.filter((job) => job.state === state);
  return [...new Set(ended.map((job) => job.error))].map((error) => {
    const pages = new Set(ended.filter((job) => job.error === error).map((job) => job.page_number));
    return upload.pages.length > 1
      ? `Page${pages.size > 1 ? "s" : ""} ${[...pages].join(", ")}: ${error}`
      : error;
  });
}
