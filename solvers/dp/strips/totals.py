"""A strip's total at any length, exactly or modulo a number. Its work is kept between lengths."""

import math

from flint import fmpz, fmpz_mod_poly_ctx, fmpz_poly

from ...boards.families.strips import Strip
from ...runtime import limits
from ...runtime.budget import Budget, warn_if_long
from ...runtime.errors import TooLarge
from .. import frontier
from ..questions import Question
from . import annihilators
from .annihilators import Annihilator, Guesser, Lifted
from .automaton import automaton_of, least_length
from .residues import MODULI_BELOW, Powers

_LEAST_FIELD = 2**20  # modulo a smaller prime, random combinations are too often unlucky
_SECONDS_PER_EDGE = 1e-9
_MOST_BITS = math.ceil(limits.DIGITS * math.log2(10))
_BOUND_OVERSTATES_BY = 4


class Totals:
    """For one width. With no modulus, a total that is past the limit on digits is refused."""

    def __init__(self, strip: Strip, modulus: int | None, budget: Budget) -> None:
        self.automaton = automaton_of(strip, budget)
        self._strip, self._modulus = strip, modulus
        self._word = modulus if modulus and modulus < MODULI_BELOW else None
        """The modulus, if the kernels can work with it."""
        is_field = self._word and self._word > _LEAST_FIELD and fmpz(self._word).is_prime()
        self._prime = self._word if is_field else None
        self._guesser = Guesser(self.automaton, [self._prime or next(annihilators.primes())], 0)
        self._annihilator: Annihilator | None = None
        self._terms: list[int] = []

    def total(self, length: int, budget: Budget) -> int:
        if length < least_length(self._strip):
            board = self._strip.with_length(length).board()
            total = sum(frontier.answer(board, Question.TOTAL, budget, often=True).values())
        else:
            total = self._term(length - self.automaton.end_rows, budget)
        if self._modulus:
            return total % self._modulus
        if total >= 10**limits.DIGITS:
            raise _too_long()
        return total

    def annihilator(self, budget: Budget, most_rows: float = math.inf) -> Annihilator | None:
        """None if its first guess alone would take more rows."""
        if self._annihilator is None:
            automaton = self.automaton
            seconds = 3 * min(most_rows, automaton.states) * automaton.edges * _SECONDS_PER_EDGE
            warn_if_long(f"strip of {automaton.states:,} states, at its worst,", seconds)
            if (guess := self._guesser.settled(most_rows, budget)) is None:
                return None
            if self._prime:
                self._annihilator = annihilators.modulo_prime(automaton, guess, self._prime, budget)
            else:
                self._annihilator = annihilators.exactly(automaton, len(guess) - 1, budget)
        return self._annihilator

    def _term(self, k: int, budget: Budget) -> int:
        """Row by row, if that is less work than finding the recurrence."""
        if k < len(self._terms):
            return self._terms[k]
        may_step = self._word or self.automaton.most_bits(k) < _BOUND_OVERSTATES_BY * _MOST_BITS
        found = self.annihilator(budget, k / 2 if may_step else math.inf)
        if found is None:
            self._terms = self._stepped(k, budget)
            return self._terms[k]
        if self._modulus:
            factors = _power_modulo(k, found.coefficients, self._modulus)
        elif (exact := _power(k, found.coefficients, budget)) is not None:
            factors = exact
        elif self.automaton.is_zero(k, budget):
            return 0
        else:
            raise _too_long()
        return sum(factor * term for factor, term in zip(factors, found.terms, strict=False))

    def _stepped(self, last: int, budget: Budget) -> list[int]:
        """Every term up to this one."""
        automaton, lifted = self.automaton, Lifted(last + 1)
        bits = 0 if self._word else automaton.most_bits(last)
        batches = [[self._word]] if self._word else annihilators.batches_of_primes(bits, automaton)
        for done, batch in enumerate(batches):
            powers, terms = Powers(automaton, batch), []
            start = powers.reduced(automaton.start)
            for k in range(last + 1):
                budget.progress("sweeping the strip", done * last + k, len(batches) * last)
                terms.append(powers.dot(start))
                powers.step(budget)
            for modulus, residues in zip(batch, zip(*terms, strict=True), strict=True):
                lifted.add(residues, modulus)
        return lifted.values


def _power_modulo(k: int, monic: list[int], modulus: int) -> list[int]:
    """The coefficients of xᵏ modulo a polynomial. That is monic, so any modulus will do."""
    ring = fmpz_mod_poly_ctx(modulus)
    return list(map(int, ring([0, 1]).pow_mod(k, ring(monic)).coeffs())) if monic[1:] else []


def _power(k: int, monic: list[int], budget: Budget) -> list[int] | None:
    """The same in whole numbers; None once they are far too long."""
    divisor, rest = fmpz_poly(monic), fmpz_poly([1])
    for bit in f"{k:b}":
        budget.check()
        rest = (rest * rest).left_shift(int(bit)) % divisor
        if rest.height_bits() > _BOUND_OVERSTATES_BY * (_MOST_BITS + divisor.height_bits()):
            return None
    return list(map(int, rest.coeffs()))


def _too_long() -> TooLarge:
    return TooLarge(
        f"the total cannot be worked out within {limits.DIGITS:,} digits, the limit; "
        "ask for a residue, such as --modulus 1e9+7"
    )
