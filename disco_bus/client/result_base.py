"""What the classes in `results` are built on: fields that are read from the bus's JSON when first asked for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from datetime import datetime
from types import UnionType
from typing import Any, Generic, Self, TypeVar, dataclass_transform, get_args, get_origin

from disco_bus.model.numbers import json_text

T = TypeVar("T")
Json = dict[str, Any]
_Reader = Callable[[Any], Any]
_WIRE_NAMES = {"sender": "from"}
_UNSHOWN = ("raw", "token", "code", "secret")  # A `repr` may reach a log.


class _OnFirstUse:
    """A field that is read from `raw` when first asked for. Most callers want one or two of a receipt's thirty."""

    def __init__(self, name: str, read: _Reader | None) -> None:
        self._name, self._wire_name, self._read = name, _WIRE_NAMES.get(name, name), read

    def __get__(self, result: "Result | None", owner: type) -> Any:
        if result is None:
            raise AttributeError(self._name)  # A subclass would take anything else for the field's default.
        value = result.raw.get(self._wire_name)
        if self._read is not None and value is not None:
            value = self._read(value)
        setattr(result, self._name, value)
        return value


@dataclass_transform(kw_only_default=True)
class _Dataclass:
    """Makes each subclass a dataclass that shares one `==` and `repr`: generating them all would slow start-up."""

    def __init_subclass__(cls) -> None:
        # Given no docstring, `dataclass` would be slow to make one of the signature.
        cls.__doc__ = cls.__doc__ or "One of the bus's answers. `disco_bus.schema.wire` explains its fields."
        dataclass(cls, kw_only=True, eq=False, repr=False)
        for each in fields(cls):  # type: ignore[arg-type]
            if each.name != "raw" and each.name in cls.__annotations__:
                setattr(cls, each.name, _OnFirstUse(each.name, _reader(each.type)))


class Result(_Dataclass):
    """`raw` is the JSON that the bus sent, with any fields that this version does not know."""

    raw: Json

    @classmethod
    def from_wire(cls, raw: Json) -> Self:
        result = object.__new__(cls)
        result.raw = raw
        return result

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and type(other) is type(self) and other.raw == self.raw

    def __repr__(self) -> str:
        shown = ((each.name, getattr(self, each.name)) for each in fields(self) if each.name not in _UNSHOWN)
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in shown if value is not None)})"


def _reader(annotation: Any) -> _Reader | None:
    """What turns a JSON value into this type, or None if it is one already."""
    if annotation is datetime:
        return datetime.fromisoformat
    if get_origin(annotation) is UnionType:
        return _reader(get_args(annotation)[0])
    if get_origin(annotation) is list and (read := _reader(get_args(annotation)[0])):
        return lambda items: [read(item) for item in items]
    return getattr(annotation, "from_wire", None)


class WithBody:
    body: Any

    @property
    def body_json(self) -> str:
        """The body as JSON text, with each number as its sender wrote it."""
        return json_text(self.body)


class Listing(Generic[T]):
    """A page, which can be iterated. Its `next` is where the following one starts."""

    def _items(self) -> list[T]:
        items: list[T] = getattr(self, fields(self)[1].name)  # type: ignore[arg-type]  # The first after `raw`.
        return items

    def __iter__(self) -> Iterator[T]:
        return iter(self._items())

    def __len__(self) -> int:
        return len(self._items())
