import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type KeyboardEvent, use, useId, useState } from "react";

import { cache } from "../api/queries";
import { area } from "../ui/format";
import { useSettled } from "../ui/useSettled";
import { SourceContext } from "./source";
import type { FoundRoom } from "./types";
import { titleOf } from "./words";

const TYPING_MS = 120;
const SHOWN = 20;

interface Props {
  label: string;
  hint?: string;
  project: string;
  /** Without it, the whole project is searched. */
  building?: string;
  onChoose: (room: FoundRoom) => void;
}

/** Finds rooms by number, name, use, department or field as one types. */
export function RoomSearch({ label, hint = label, project, building, onChoose }: Props) {
  const { read, visiting } = use(SourceContext);
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  const listId = useId();
  const q = useSettled(typed.trim(), TYPING_MS);
  const search = (words: string) => ({
    queryKey: ["projects", project, "search", building, words],
    queryFn: () =>
      read<{ count: number; rooms: FoundRoom[] }>(`projects/${project}/search`, {
        query: { q: words, limit: SHOWN, ...(building && { building }) },
      }),
  });
  const { data, error, isPlaceholderData } = useQuery({
    ...search(q),
    enabled: q !== "",
    placeholderData: q ? keepPreviousData : undefined,
  });
  const rooms = data?.rooms ?? [];
  const isCurrent = q === typed.trim() && !isPlaceholderData && Boolean(data ?? error);
  const isOpen = typed.trim() !== "" && Boolean(data ?? error);

  function choose(room: FoundRoom) {
    setTyped("");
    // On a phone, the keyboard would stay over the map.
    if (visiting) (document.activeElement as HTMLElement).blur();
    onChoose(room);
  }

  /** Enter often comes sooner than the rooms do. */
  async function chooseFirst(field: HTMLInputElement) {
    // The list shows a failure.
    const found = await cache.fetchQuery(search(typed.trim())).catch(() => undefined);
    if (found?.rooms[0] && field.isConnected && field.value === typed) choose(found.rooms[0]);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && rooms.length) {
      event.preventDefault();
      const next = (active + step + rooms.length) % rooms.length;
      setActive(next);
      document.getElementById(listId + next)?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && typed.trim()) {
      if (!isCurrent) void chooseFirst(event.currentTarget);
      else if (rooms[active]) choose(rooms[active]);
    }
  }

  return (
    <div className="room-search">
      <Search />
      <input
        type="search"
        role="combobox"
        aria-label={label}
        aria-expanded={isOpen}
        aria-controls={listId}
        aria-activedescendant={isOpen && rooms[active] ? listId + active : undefined}
        placeholder={hint}
        autoComplete="off"
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div className="menu-list" hidden={!isOpen} onMouseDown={(event) => event.preventDefault()}>
        <ul id={listId} role="listbox" aria-label="Rooms found" aria-busy={!isCurrent}>
          {rooms.map((room, index) => (
            <li
              key={room.floor + room.id}
              id={listId + index}
              role="option"
              aria-selected={index === active}
              onClick={() => choose(room)}
            >
              {titleOf(room)}
              <span className="quiet">
                {[
                  !building && room.building_name,
                  room.floor_name,
                  room.department,
                  !visiting && area(room.area_m2, room.scale_source),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </li>
          ))}
        </ul>
        {error && <p className="quiet">{error.message}</p>}
        {data?.count === 0 && <p className="quiet">No room has these words.</p>}
        {data && data.count > SHOWN && <p className="quiet">{data.count - SHOWN} more. Type another word.</p>}
      </div>
    </div>
  );
}
