"""What all keys share: their checks and their bytes. docs/formats.md has the format."""

from __future__ import annotations

import operator
from typing import Any, ClassVar, NoReturn, TypeVar

from .. import _restore
from ..catalog.group import Group
from ..catalog.named import named_curve, named_curves
from ..curves.divisor import DivisorClass
from ..curves.internals import model_of
from ..errors import InvalidInputError, InvalidTypeError, byte_string, wrong_secret_type
from ..models.encoding import encoded_length
from .subgroup import Subgroup, subgroup_of

_MAGIC, _VERSION = b"hecc", 1
_KINDS = {1: "PrivateKey", 2: "PublicKey", 3: "ElGamalPrivateKey", 4: "ElGamalPublicKey"}

Public = TypeVar("Public", bound="PublicBase")
Private = TypeVar("Private", bound="PrivateBase")


class _Key:
    __slots__ = ("_element", "_name", "_subgroup")
    _KIND: ClassVar[int]
    _element: DivisorClass

    def _join(self, subgroup: Subgroup, name: str, stacklevel: int) -> None:
        """The name is kept as it was read, so that a key is written back as it came."""
        self._subgroup, self._name = subgroup, name
        subgroup.warn_if_weak(stacklevel + 1)

    @property
    def group(self) -> Group:
        """The group."""
        return self._subgroup.group

    def _header(self) -> bytes:
        numbers = bytes([_VERSION, self._KIND, len(self._name)])
        return _MAGIC + numbers + self._name.encode("ascii") + self._subgroup.fingerprint

    @classmethod
    def _read(cls, data: Any, group: Any) -> tuple[Subgroup, str, bytes]:
        """The group, its stored name and the rest. No message shows the bytes."""
        data = byte_string(data, "the key")
        if not data.startswith(_MAGIC) or len(data) < 7:
            raise InvalidInputError("the bytes are no key of hecc.protocols")
        version, kind, end = data[4], data[5], 7 + data[6]
        if version != _VERSION:
            raise InvalidInputError(f"the key has format {version}, and this hecc reads {_VERSION}")
        if kind != cls._KIND:
            found = _KINDS.get(kind, "unknown kind of key")
            raise InvalidInputError(f"the kind of the key is {found}, not {_KINDS[cls._KIND]}")
        if len(data) < end + 16:
            raise InvalidInputError("the key is cut short")
        name, mark = data[7:end].decode("latin-1"), data[end : end + 16]
        if name and name not in named_curves():
            raise InvalidInputError("the key names a group that this hecc does not know")
        if not name and group is None:
            raise InvalidInputError("the key is in a group without a name: pass that group")
        candidates = [named_curve(name)] if name else []
        for candidate in candidates + ([] if group is None else [group]):
            if (subgroup := subgroup_of(candidate)).fingerprint != mark:
                raise InvalidInputError("the key belongs to another group")
        return subgroup, name, data[end + 16 :]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} in {self.group!r}>"


class PublicBase(_Key):
    __slots__ = ()

    def __init__(self, group: Group, element: DivisorClass) -> None:
        subgroup = subgroup_of(group)
        self._element = subgroup.member(element, "the public key")
        self._join(subgroup, subgroup.name, 2)

    @property
    def element(self) -> DivisorClass:
        """The class."""
        return self._element

    def public_bytes(self) -> bytes:
        """The format's version, the group's name and fingerprint, and the compressed class."""
        return self._header() + self._element.to_bytes(compressed=True)

    @classmethod
    def from_bytes(cls: type[Public], data: bytes, group: Group | None = None) -> Public:
        """Undo `public_bytes`. Pass the `group` to insist on it, or if it is no named one."""
        subgroup, name, body = cls._read(data, group)
        if len(body) != (length := encoded_length(model_of(subgroup.jacobian), compressed=True)):
            raise InvalidInputError(f"the key's class has {len(body)} bytes, not {length}")
        key = object.__new__(cls)
        key._element = subgroup.member(subgroup.jacobian.from_bytes(body), "the public key")
        key._join(subgroup, name, 2)
        return key

    def _value(self) -> tuple[Any, ...]:
        return self._KIND, self._subgroup.fingerprint, self._element

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, PublicBase) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore.public_key, (_KINDS[self._KIND], self.public_bytes(), self.group)


class PrivateBase(_Key):
    __slots__ = ("_secret",)

    def __init__(self, group: Group, private_value: int) -> None:
        subgroup = subgroup_of(group)
        try:
            secret = int(operator.index(private_value))
        except TypeError:
            raise wrong_secret_type("the private value", "an integer", private_value) from None
        self._adopt(subgroup, subgroup.name, secret)

    def _adopt(self: Private, subgroup: Subgroup, name: str, secret: int) -> Private:
        if not 0 < secret < subgroup.order:
            raise InvalidInputError("the private value must be above 0 and below the group's order")
        self._secret, self._element = secret, subgroup.table.multiply(secret)
        self._join(subgroup, name, 3)
        return self

    @classmethod
    def generate(cls: type[Private], group: Group) -> Private:
        """A new key, from the operating system's randomness."""
        subgroup = subgroup_of(group)
        return object.__new__(cls)._adopt(subgroup, subgroup.name, subgroup.random_scalar())

    @classmethod
    def from_bytes(cls: type[Private], data: bytes, group: Group | None = None) -> Private:
        """Undo `private_bytes`. Pass the `group` to insist on it, or if it is no named one."""
        subgroup, name, body = cls._read(data, group)
        if len(body) != subgroup.scalar_bytes:
            raise InvalidInputError(
                f"the key's private value has {len(body)} bytes, not {subgroup.scalar_bytes}"
            )
        return object.__new__(cls)._adopt(subgroup, name, int.from_bytes(body, "big"))

    @property
    def private_value(self) -> int:
        """The secret scalar."""
        return self._secret

    def private_bytes(self) -> bytes:
        """The format's version, the group's name and fingerprint, and the secret, unencrypted."""
        return self._header() + self._secret.to_bytes(self._subgroup.scalar_bytes, "big")

    def _public(self, kind: type[Public]) -> Public:
        key = object.__new__(kind)
        key._subgroup, key._name, key._element = self._subgroup, self._name, self._element
        return key

    def __reduce__(self) -> NoReturn:
        raise InvalidTypeError("a private key is not pickled: store its private_bytes() with care")
