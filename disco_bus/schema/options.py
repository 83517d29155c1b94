"""A sender's options as fields of a request."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, cast

from pydantic import AfterValidator, Field, create_model

from disco_bus.model.options import OPTIONS, TYPES, Options, PublicationOptions
from disco_bus.schema.fields import Line, Strict


def _distinct(items: list[str]) -> list[str]:
    if len(set(items)) < len(items):
        raise ValueError("must all differ")
    return items


def _field(name: str) -> tuple[Any, Any]:
    option, kind = OPTIONS[name], TYPES[name]
    rules = Field(**option.rules)
    if kind == Sequence[str]:
        kind = Annotated[list[Annotated[Line, Field(**option.item_rules)]], rules, AfterValidator(_distinct)]
    else:
        kind = Annotated[Line if kind is str else kind, rules]
    described = Field(default=option.default, description=f"{'Seconds. ' * option.is_seconds}{option.help}")
    return kind | None if option.default is None else kind, described


class _Given(Strict):
    if TYPE_CHECKING:
        priority: int = 4

    @property
    def options(self) -> Options:
        """Those that are not at their defaults."""
        if not (given := self.model_fields_set & OPTIONS.keys()):
            return {}
        return cast(Options, {name: value for name in given if (value := getattr(self, name)) != OPTIONS[name].default})


def _taking(names: Iterable[str]) -> Any:
    fields: dict[str, Any] = {name: _field(name) for name in names}
    return create_model("WithOptions", __base__=_Given, **fields)


if TYPE_CHECKING:
    WithOptions = _Given
    WithPublicationOptions = _Given
else:
    WithOptions, WithPublicationOptions = _taking(OPTIONS), _taking(PublicationOptions.__annotations__)
