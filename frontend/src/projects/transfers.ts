/** Files on their way to the server. They live outside React, so that they carry on from page to page. */

import { isRefusal } from "../api/client";
import { UnfitFile } from "../api/files";
import { refresh } from "../api/queries";
import { Store, useStore } from "../ui/store";
import { NATURAL } from "../viewer/elements";
import { type Start, uploadFile } from "./uploads";

export interface Transfer {
  key: number;
  projectId: string;
  file: File;
  start: Start;
  sent: number;
  error?: string;
  mayRetry?: boolean;
}

const transfers = new Store<Transfer[]>([]);
let nextKey = 0;
// One at a time, so that floors arrive in the order of their files and the first starts soonest.
let queue = Promise.resolve();

function update(key: number, values: Partial<Transfer>) {
  transfers.set(transfers.get().map((each) => (each.key === key ? { ...each, ...values } : each)));
}

export function useTransfers(projectId: string): Transfer[] {
  return useStore(transfers).filter((transfer) => transfer.projectId === projectId);
}

export function addFiles(projectId: string, files: File[], start: Start) {
  for (const file of files.toSorted((a, b) => NATURAL.compare(a.name, b.name))) {
    const transfer = { key: nextKey++, projectId, file, start, sent: 0 };
    transfers.set([transfer, ...transfers.get()]);
    send(transfer);
  }
}

export function send({ key, projectId, file, start }: Transfer) {
  update(key, { sent: 0, error: undefined });
  queue = queue.then(async () => {
    try {
      await uploadFile(projectId, file, start, (sent) => update(key, { sent }));
      dismiss(key);
      void refresh("projects", projectId, "uploads");
    } catch (error) {
      const mayRetry = !(error instanceof UnfitFile || isRefusal(error));
      update(key, { error: (error as Error).message, mayRetry });
    }
  });
}

export function dismiss(key: number) {
  transfers.set(transfers.get().filter((transfer) => transfer.key !== key));
}

window.addEventListener("beforeunload", (event) => {
  if (transfers.get().some((transfer) => !transfer.error)) event.preventDefault();
});
