"""Set the data of one room, or of many at once."""

from dataclasses import replace
from typing import Any, ClassVar
from uuid import UUID

from msgspec import UNSET, UnsetType

from planlift.editing.errors import InvalidEdit
from planlift.editing.lookup import find_all, put
from planlift.editing.operation import Operation
from planlift.editing.words import listed, phrase
from planlift.labels.terms import use_of
from planlift.model.elements import Room, RoomKind
from planlift.model.floor import Floor
from planlift.model.identity import ROOM_DATA


class EditRooms(Operation, frozen=True):
    """What is left out stays as it is."""

    in_metres: ClassVar[bool] = False

    rooms: tuple[UUID, ...]
    name: str | UnsetType = UNSET
    number: str | UnsetType = UNSET
    use: str | UnsetType = UNSET
    kind: RoomKind | UnsetType = UNSET
    department: str | UnsetType = UNSET
    capacity: int | UnsetType | None = UNSET
    fields: dict[str, str | None] | UnsetType = UNSET
    """The project's own fields, by name. None or empty text clears one."""
    hidden: bool | UnsetType = UNSET
    """Whether shared maps leave the room out."""

    def draft(self, floor: Floor) -> Floor:
        if isinstance(self.capacity, int) and self.capacity < 0:
            raise InvalidEdit("A room's capacity cannot be negative.")
        if not all(name.strip() for name in self.fields or {}):
            raise InvalidEdit("A field needs a name.")
        values = self._values()
        return put(
            floor,
            [
                replace(
                    room,
                    **(self._use_by_name(room) | values),
                    fields={
                        name: value for name, value in (room.fields | (self.fields or {})).items() if value
                    },
                    hidden=room.hidden if self.hidden is UNSET else self.hidden,
                    typed=tuple(sorted({*room.typed, *values})),
                )
                for room in find_all(floor.rooms, self.rooms, "room")
            ],
        )

    def _use_by_name(self, room: Room) -> dict[str, Any]:
        use = use_of(self.name) if isinstance(self.name, str) and "use" not in room.typed else ""
        return {"use": use} if use else {}

    def _values(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in (*ROOM_DATA, "kind")}
        return {
            name: " ".join(value.split()) if type(value) is str else value
            for name, value in given.items()
            if value is not UNSET
        }

    def describe(self, floor: Floor) -> str:
        rooms, values = phrase(find_all(floor.rooms, self.rooms, "room")), self._values()
        names = [*values, *(" ".join(name.split()) for name in self.fields or {})]
        if self.hidden is not UNSET and not names:
            return f"Hid {rooms} from shared maps" if self.hidden else f"Stopped hiding {rooms}"
        if len(names) == 1 and values.get(names[0]):
            return f"Set the {names[0]} of {rooms} to “{values[names[0]]}”"
        return f"Changed the {listed(names) or 'data'} of {rooms}"

    def subjects(self) -> tuple[UUID | str, ...]:
        return self.rooms
