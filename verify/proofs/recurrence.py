"""The `recurrence` certificate. It is only the claim, which the checker decides by itself."""

import hashlib
from collections.abc import Sequence

from ...solvers.runtime.errors import Undecided
from ..checker import check
from .certificate import Certificate, written


def prove_recurrence(
    template: str, terms: Sequence[int], coefficients: Sequence[int]
) -> Certificate:
    try:
        check.parse_strip(template)
    except check.NoBoard as reason:
        raise Undecided(f"the checker takes no such strip, since {reason}") from None
    name = f"strip-{hashlib.sha256(template.encode()).hexdigest()[:12]}-recurrence"
    claim = {"terms": list(map(str, terms)), "coefficients": list(map(str, coefficients))}
    return written(name, check.NAMED, {"spec": template}, "recurrence", claim)
