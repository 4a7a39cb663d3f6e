/** Keeps the cache up to date from a project's websocket. */

import { useEffect, useEffectEvent, useState } from "react";

import type { Upload } from "../projects/types";
import { cache, refresh, refreshAll } from "./queries";
import type { News } from "./types";

const NOT_ALLOWED = 4403;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;
// A run of edits has its floor's summary fetched once, so that it does not slow the edits down.
const SUMMARY_DELAY_MS = 700;
// Every open page of a project hears of every edit, and would otherwise fetch all its floors each time.
const LIST_EVERY_MS = 5000;

const summaryTimers = new Map<string, number>();
/** The projects whose list was fetched lately, and whether it has changed again since. */
const restingLists = new Map<string, boolean>();

/** Returns false while the connection is down. It is retried until it is back. */
export function useLiveProject(projectId: string, onNews?: (news: News) => void): boolean {
  const [connected, setConnected] = useState(true);
  const tell = useEffectEvent((news: News) => onNews?.(news));

  useEffect(() => {
    let socket: WebSocket;
    let timer: number | undefined;
    let waitMs = FIRST_RETRY_MS;

    function connect() {
      socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/projects/${projectId}/`);
      socket.onmessage = (event: MessageEvent<string>) => {
        waitMs = FIRST_RETRY_MS;
        setConnected(true);
        const news = JSON.parse(event.data) as News;
        apply(projectId, news);
        tell(news);
      };
      socket.onclose = ({ code }) => {
        setConnected(false);
        // If the cause is a lost session or role, this request finds that out.
        void refresh("projects", projectId);
        if (code === NOT_ALLOWED) refreshAll();
        timer = window.setTimeout(connect, waitMs);
        waitMs = Math.min(waitMs * 2, LAST_RETRY_MS);
      };
    }

    connect();
    return () => {
      clearTimeout(timer);
      socket.onclose = null;
      socket.close();
    };
  }, [projectId]);

  return connected;
}

function apply(projectId: string, news: News) {
  const uploads = ["projects", projectId, "uploads"];
  switch (news.type) {
    case "uploads":
      setUploads(uploads, () => news.uploads);
      // This comes on every connection, and news may have been missed before it.
      void refresh("projects", projectId, "floors");
      void cache.invalidateQueries({ queryKey: ["floors"] });
      break;
    case "upload":
      setUploads(uploads, (known) => withUpload(known, news.id, news.upload));
      if (!news.upload) void cache.invalidateQueries({ queryKey: ["floors"] });
      break;
    case "floor": {
      const fetchAgain = () => {
        refreshFloorList(projectId);
        void refresh("floors", news.id);
      };
      clearTimeout(summaryTimers.get(news.id));
      summaryTimers.set(
        news.id,
        window.setTimeout(fetchAgain, (news.revision ?? 0) > 1 ? SUMMARY_DELAY_MS : 0),
      );
      break;
    }
    case "building":
      void refresh("projects", projectId, "buildings");
      break;
    case "project":
      for (const part of ["fields", "members", "invitations"]) void refresh("projects", projectId, part);
      void refresh("projects", projectId);
  }
}

function refreshFloorList(projectId: string) {
  const resting = restingLists.has(projectId);
  restingLists.set(projectId, resting);
  if (resting) return;
  void refresh("projects", projectId, "floors");
  window.setTimeout(() => {
    const changed = restingLists.get(projectId);
    restingLists.delete(projectId);
    if (changed) refreshFloorList(projectId);
  }, LIST_EVERY_MS);
}

function setUploads(queryKey: string[], update: (known: Upload[]) => Upload[]) {
  // An answer that is still on its way would put older progress over this.
  void cache.cancelQueries({ queryKey });
  cache.setQueryData<Upload[]>(queryKey, (known) => update(known ?? []));
}

function withUpload(known: Upload[], id: string, upload: Upload | null): Upload[] {
  if (!upload) return known.filter((other) => other.id !== id);
  if (!known.some((other) => other.id === id)) return [upload, ...known];
  return known.map((other) => (other.id === id ? upload : other));
}
