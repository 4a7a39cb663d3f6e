import { useMutation } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { useState } from "react";

import { change, useSession } from "../api/queries";
import { fileSize } from "../ui/format";
import { Notice } from "../ui/States";
import { addFiles } from "./transfers";
import { useFileDrop } from "./useFileDrop";

export function DropZone({ projectId, roomy }: { projectId: string; roomy: boolean }) {
  const maxBytes = useSession().data?.max_file_bytes;
  const [cropFirst, setCropFirst] = useState(false);
  const { dragging, choose, picker } = useFileDrop((files) =>
    addFiles(projectId, files, cropFirst ? "none" : "single"),
  );
  const sample = useMutation({ mutationFn: () => change("POST", `projects/${projectId}/uploads/sample`) });

  return (
    <div className="drop" data-roomy={roomy} data-dragging={dragging}>
      <FileUp />
      <div className="drop-words">
        <strong>Drop floor plans here</strong>
        <p className="quiet">
          PDF, PNG, JPEG, TIFF, WebP, BMP, HEIC or planlift JSON
          {maxBytes && `, up to ${fileSize(maxBytes)} each`}
        </p>
        <Notice error={sample.error} />
      </div>
      <label className="option quiet">
        <input type="checkbox" checked={cropFirst} onChange={() => setCropFirst(!cropFirst)} />
        Let me crop first
      </label>
      <div className="actions">
        <button className="button primary" onClick={choose}>
          Choose files
        </button>
        <button className="button" disabled={sample.isPending} onClick={() => sample.mutate()}>
          Try the sample plan
        </button>
      </div>
      {picker}
    </div>
  );
}
