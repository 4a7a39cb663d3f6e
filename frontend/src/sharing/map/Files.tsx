/** Downloads. A plain link could not carry the token's header, so each file is fetched and then saved. */

import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";

import { saveFile } from "../../api/files";
import { useDerived } from "../../building/queries";
import type { ShownLevel } from "../../building/types";
import { FormatDialog } from "../../downloads/FormatDialog";
import type { Export, Format } from "../../downloads/formats";
import type { Published } from "../types";
import { ask } from "./visit";

// Some browsers read a file only once its place has been chosen.
const KEPT_MS = 60_000;
const WRITING: Export = {
  id: "",
  format: "",
  version: "",
  state: "running",
  done: 0,
  error: "",
  size_bytes: null,
};

interface Props {
  building: Published;
  level: ShownLevel;
  onClose: () => void;
}

export default function Files({ building, level, onClose }: Props) {
  const [isWhole, setIsWhole] = useState(false);
  const query: Record<string, string> = isWhole ? {} : { floor: level.id };
  const { data, error } = useDerived<Format[]>(building, "formats", query);
  const fetching = useRef<AbortController>(null);
  const saving = useMutation({
    async mutationFn(name: string) {
      fetching.current = new AbortController();
      const href = URL.createObjectURL(
        await (await ask(`export/${name}`, query, { signal: fetching.current.signal })).blob(),
      );
      const stem = isWhole ? building.name : `${building.name}, ${level.name}`;
      const download = stem + data!.find((format) => format.name === name)!.suffix;
      saveFile(href, download);
      setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
    },
  });

  function cancel() {
    fetching.current?.abort();
    saving.reset();
  }

  return (
    <FormatDialog
      formats={data?.map((format) => ({ ...format, needs: [], advice: [], slow: true }))}
      error={error}
      scope={building.floors.length > 1 ? { isWhole, setIsWhole } : undefined}
      jobOf={({ name }) => (saving.isPending && saving.variables === name ? WRITING : undefined)}
      exports={{ error: saving.error, order: saving.mutate, cancel }}
      onClose={onClose}
    />
  );
}
