"""Values to JSON and back. The field names of stored dataclasses are part of the storage format."""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter

T = TypeVar("T")

# With extra fields forbidden, the members of a union are told apart by their field names.
CONFIG = ConfigDict(extra="forbid", ser_json_bytes="base64", val_json_bytes="base64")


def encode(value: object) -> str:
    return _adapter(type(value)).dump_json((value,))[1:-1].decode()  # type: ignore[arg-type]


def decode(kind: type[T], json: str) -> T:
    return cast(T, _adapter(kind).validate_json(f"[{json}]")[0])  # type: ignore[arg-type]


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(tuple[kind], config=CONFIG)  # a plain dataclass takes a config only from its container
