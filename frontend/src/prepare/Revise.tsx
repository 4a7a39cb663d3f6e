import { useMutation } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { useEffect, useState } from "react";
import { useNavigate } from "react-router";

import { isWorking, refresh } from "../api/queries";
import type { Floor } from "../api/types";
import type { Page, Upload } from "../projects/types";
import { recognisePage, uploadFile } from "../projects/uploads";
import { useFileDrop } from "../projects/useFileDrop";
import { Notice, Waiting } from "../ui/States";
import { PageChoice } from "./PageChoice";
import { Screen } from "./Screen";

/** Choosing the revised drawing of a floor. A new one-page file goes straight on to be compared. */
export function Revise({ floor, uploads }: { floor: Floor; uploads: Upload[] }) {
  const navigate = useNavigate();
  const [sentId, setSentId] = useState<string>();
  const sent = uploads.find(({ id }) => id === sentId);
  const upload = useMutation({
    mutationFn: async (file: File) => {
      setSentId((await uploadFile(floor.project, file, "none")).id);
      await refresh("projects", floor.project, "uploads");
    },
  });
  const { mutate: compare, error } = useMutation({
    mutationFn: async (pageId: string) => {
      await navigate(await recognisePage(floor.project, pageId, { floor: floor.id }), { replace: true });
    },
  });
  const { dragging, choose, picker } = useFileDrop(([file]) => file && upload.mutate(file), false);

  const onlyPage = sent?.pages.length === 1 ? sent.pages[0]!.id : undefined;
  useEffect(() => {
    if (onlyPage) compare(onlyPage);
  }, [compare, onlyPage]);

  const refusal = sent?.imported_floors
    ? "That file is a model and no drawing, so its floors were added to the project. Choose a drawing."
    : sent?.jobs.find((job) => job.kind === "open" && job.state === "failed")?.error;
  const busy = upload.isPending || (sent && isWorking(sent)) || (onlyPage && !error);
  const offered = sent?.pages.length ? [sent] : uploads.filter(({ pages }) => pages.length);
  const crop = ({ id }: Page) => navigate(`?revise=${floor.id}&crop=${id}`);

  return (
    <Screen title={`Revised drawing for ${floor.name}`} back={`/floors/${floor.id}`}>
      {busy ? (
        <Waiting>Reading the file…</Waiting>
      ) : (
        <div className="task-choice">
          <div className="drop" data-dragging={dragging}>
            <FileUp />
            <div className="drop-words">
              <strong>Drop the revised drawing here</strong>
              <p className="quiet">You see what it changes before the floor is touched.</p>
            </div>
            <button className="button primary" onClick={choose}>
              Choose a file
            </button>
            {picker}
          </div>
          <Notice error={upload.error ?? error ?? (refusal ? new Error(refusal) : null)} />
          {offered.length > 0 && (
            <h2>
              {offered[0] === sent ? "Which page shows this floor?" : "Or take a page from this project"}
            </h2>
          )}
          <PageChoice uploads={offered} onChoose={(page) => void crop(page)} />
        </div>
      )}
    </Screen>
  );
}
