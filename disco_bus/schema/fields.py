"""Field types and error wording shared by requests and configuration."""

from contextlib import suppress
from copy import copy
from typing import Annotated, Any, TypeVar, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from disco_bus.model.errors import Invalid
from disco_bus.model.limits import YEAR
from disco_bus.model.names import NAME, NAME_RULE, suggestion
from disco_bus.model.text import pasted

M = TypeVar("M", bound=BaseModel)
_BREAKS = r"\x00\x0a-\x0d\x1c-\x1e\x85\u2028\u2029"
_ONE_LINE = rf"^[^{_BREAKS}]*[^\s{_BREAKS}][^{_BREAKS}]*$"
_NAME = f"^{NAME.pattern}$"
_RULES = {_ONE_LINE: "must be one line that is not blank, with no NUL", _NAME: NAME_RULE}
_MOST_PROBLEMS = 1000  # Listing more would take longer than any request may.
_PLAINER = {"model_type": "must be a JSON object", "string_unicode": "is not valid Unicode text"}


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, populate_by_name=False)


def _http_url(text: str) -> str:
    parts = urlsplit(text := pasted(text))
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or not text.isprintable():
        raise ValueError("must be an http:// or https:// address")
    return text


def _number_as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


Line = Annotated[str, Field(min_length=1, max_length=200, pattern=_ONE_LINE)]
Text = Annotated[str, Field(max_length=2000)]
Name = Annotated[str, Field(pattern=_NAME)]
HttpUrl = Annotated[str, Field(max_length=2000), AfterValidator(_http_url)]
Duration = Annotated[float, Field(gt=0, le=YEAR)]
# People write Discord ids both as numbers and as strings.
DiscordRef = Annotated[Line, BeforeValidator(_number_as_text, json_schema_input_type=str | int)]


def validated(model: type[M], values: Any, *, strict: bool | None = None, noun: str = "field") -> M:
    """Raises Invalid."""
    try:
        return as_meant(model, values, strict=strict)
    except ValidationError as error:
        raise Invalid(explain(error, model, noun)) from None


def as_meant(model: type[M], values: Any, **options: Any) -> M:
    """Validate, taking `30.0` for 30 and `"HTTP"` for "http". Clean input pays nothing. Raises ValidationError."""
    try:
        return model.model_validate(values, **options)
    except ValidationError as error:
        mended = values
        for problem in error.errors(include_url=False) if error.error_count() <= _MOST_PROBLEMS else ():
            with suppress(LookupError, TypeError):  # A validator reshaped the input, so the path leads nowhere.
                match problem["type"], problem["input"]:
                    # Past 2**53, digits were already lost.
                    case "int_type", float(number) if number.is_integer() and abs(number) < 2**53:
                        mended = _with(mended, problem["loc"], int(number))
                    case "literal_error", str(word) if repr(word := word.strip().lower()) in problem["ctx"]["expected"]:
                        mended = _with(mended, problem["loc"], word)
        if mended is values:
            raise
    return model.model_validate(mended, **options)


def _with(values: Any, path: tuple[int | str, ...], value: Any) -> Any:
    if not path:
        return value
    changed = copy(values)
    changed[path[0]] = _with(values[path[0]], path[1:], value)
    return changed


def explain(error: ValidationError, model: type[BaseModel], noun: str = "field") -> str:
    """One line that names what is wrong. It never repeats a value, which could be a secret."""
    if error.error_count() > _MOST_PROBLEMS:
        return f"It has {error.error_count():,} faults. Known {noun}s: {', '.join(_names_at(model, ())) or 'none'}."
    problems = error.errors(include_url=False)
    # A misspelt name also shows as a missing one; the misspelling is the better clue.
    problems.sort(key=lambda problem: problem["type"] != "extra_forbidden")
    sentences = []
    for problem in problems[:3]:
        path = ".".join(str(part)[:64] for part in problem["loc"] if part != "[key]")
        if problem["type"] == "extra_forbidden":
            known = _names_at(model, problem["loc"][:-1])
            hint = suggestion(str(problem["loc"][-1]), known) or f" Known: {', '.join(known) or 'none'}."
            sentences.append(f"Unknown {noun} '{path}'.{hint}")
        else:
            reason = problem["msg"].removeprefix("Value error, ").rstrip(".")
            reason = _RULES.get(problem.get("ctx", {}).get("pattern", "")) or _PLAINER.get(problem["type"], reason)
            if problem["type"] in ("int_type", "float_type", "bool_type") and isinstance(problem["input"], str):
                reason += ", with no quotes" + (": true or false" if problem["type"] == "bool_type" else " or unit")
            reason += "" if reason.endswith("?") else "."
            sentences.append(f"{path}: {reason}" if path else f"{reason[0].upper()}{reason[1:]}")
    return " ".join(sentences)


def _names_at(model: type[BaseModel], path: tuple[int | str, ...]) -> list[str]:
    for part in path:
        if isinstance(part, str) and (field := model.model_fields.get(part)):
            model = _model_in(field.annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
