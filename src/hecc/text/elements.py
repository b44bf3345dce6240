"""How a field is named in a message, and what a typed integer means in it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import InvalidInputError, brief

if TYPE_CHECKING:
    from ..algebra.field import FieldElement, FiniteField


def field_name(field: FiniteField) -> str:
    """Without its modulus."""
    p, m = field.characteristic(), field.degree()
    return f"GF({p})" if m == 1 else f"GF({p}^{m})"


def read_integer(field: FiniteField, n: int) -> FieldElement:
    """In an extension a large integer could mean two things, and is refused."""
    if field.degree() > 1 and abs(n) >= (p := field.characteristic()):
        raise InvalidInputError(
            f"the coefficient {brief(n)} is ambiguous over {field_name(field)}: write "
            f"{brief(n % p)} for that multiple of one, or "
            f"F.from_integer({brief(abs(n))}) for the element with those digits"
        )
    return field(n)
