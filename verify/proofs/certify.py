"""The writers' names in one place."""

from .certificate import Certificate, fingerprint, is_about, stem
from .count import prove_count
from .packing import prove_packing
from .table import prove_table

__all__ = [
    "Certificate",
    "fingerprint",
    "is_about",
    "prove_count",
    "prove_packing",
    "prove_table",
    "stem",
]
