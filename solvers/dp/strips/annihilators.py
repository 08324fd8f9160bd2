"""A monic polynomial Q with Q(M)·v = 0, so that the terms u·Mᵏ·v obey its recurrence for ever.

Berlekamp–Massey guesses Q from random combinations of the entries of Mᵏ·v, modulo primes. The guess
counts only once Q(M)·v has been worked out, and is 0.
"""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

import numpy as np
from flint import fmpz, fmpz_mod_poly_ctx

from ...runtime.budget import Budget
from .automaton import Automaton
from .residues import MODULI_BELOW, Powers

_PRIME_BITS = 30  # that each of our primes has at least
_MOST_LANES = 32
_MOST_ENTRIES = 1 << 22  # of one vector with several lanes
_SPARE_TERMS = 8  # that a guess must fit, beyond those that make it
_SPARE_BITS = 40  # by which lifted coefficients must stay below the product of their primes


class Annihilator(NamedTuple):
    coefficients: list[int]
    """Those of Q, from the lowest power to its leading 1."""
    terms: list[int]
    """u·Mᵏ·v for each k below Q's degree."""


class Lifted:
    """Whole numbers from their residues, by the Chinese remainder theorem."""

    def __init__(self, length: int) -> None:
        self.values, self.product = [0] * length, 1

    def add(self, residues: Sequence[int], prime: int) -> None:
        inverse, product = pow(self.product, -1, prime), self.product
        pairs = zip(self.values, residues, strict=True)
        self.values = [x + product * ((y - x % prime) * inverse % prime) for x, y in pairs]
        self.product *= prime

    def signed(self) -> list[int]:
        return [x - self.product if 2 * x > self.product else x for x in self.values]


def primes() -> Iterator[int]:
    return (odd for odd in range(MODULI_BELOW - 1, 2**_PRIME_BITS, -2) if fmpz(odd).is_prime())


def batches_of_primes(bits: int, automaton: Automaton) -> list[list[int]]:
    """Their product is longer than so many bits."""
    enough, lanes = list(islice(primes(), bits // _PRIME_BITS + 1)), _lanes(automaton)
    return [enough[at : at + lanes] for at in range(0, len(enough), lanes)]


def _lanes(automaton: Automaton) -> int:
    return max(1, min(_MOST_LANES, _MOST_ENTRIES // max(1, automaton.states)))


class Guesser:
    """Its terms are random combinations of the entries of Mᵏ·v."""

    def __init__(self, automaton: Automaton, moduli: Sequence[int], seed: int) -> None:
        self._powers, self._moduli = Powers(automaton, moduli), moduli
        shape = automaton.states, len(moduli)
        self._weights = np.random.default_rng(seed).integers(0, moduli, shape).astype(np.uint32)
        self._terms: list[list[int]] = []

    def guesses(self, terms: int, budget: Budget) -> list[list[int]]:
        """For each prime, the least polynomial that fits at least so many terms."""
        while len(self._terms) < terms:
            budget.progress("finding the recurrence", len(self._terms), 0)
            self._terms.append(self._powers.dot(self._weights))
            self._powers.step(budget)
        lanes = zip(self._moduli, zip(*self._terms, strict=True), strict=True)
        return [
            list(map(int, fmpz_mod_poly_ctx(p).minpoly(list(own)).coeffs())) for p, own in lanes
        ]

    def settled(self, most_terms: float, budget: Budget) -> list[int] | None:
        """The first prime's guess once it fits spare terms; None if that takes too many."""
        terms = max(len(self._terms), 4 * _SPARE_TERMS)
        while 2 * len(guess := self.guesses(terms, budget)[0]) + _SPARE_TERMS > terms:
            if terms > most_terms:
                return None
            terms += terms // 4
        return guess


def modulo_prime(automaton: Automaton, guess: list[int], prime: int, budget: Budget) -> Annihilator:
    for seed in count(1):
        if (terms := _confirmed(automaton, guess, [prime], budget)) is not None:
            return Annihilator(guess, terms[0])
        guess = Guesser(automaton, [prime], seed).guesses(_all_terms(automaton), budget)[0]
    raise AssertionError


def exactly(automaton: Automaton, degree: int, budget: Budget) -> Annihilator:
    """`degree` is that of a guess modulo some prime."""
    terms = 2 * degree + _SPARE_TERMS
    for seed in count(1):
        guess = _lifted_guess(automaton, terms, seed, budget)
        if guess and (found := _confirmed_exactly(automaton, guess, budget)):
            return found
        terms = _all_terms(automaton)
    raise AssertionError


def _all_terms(automaton: Automaton) -> int:
    """Q's degree is at most the number of states, so these are surely enough."""
    return 2 * automaton.states + _SPARE_TERMS


def _lifted_guess(automaton: Automaton, terms: int, seed: int, budget: Budget) -> list[int] | None:
    """A prime whose guess has a lower degree than another's was unlucky, and is left out."""
    lifted, unused = Lifted(0), primes()
    # Q's roots are eigenvalues of M, which bounds its coefficients.
    while lifted.product.bit_length() < automaton.most_bits(terms) + terms + 2 * _SPARE_BITS:
        batch = list(islice(unused, min(_lanes(automaton), max(8, terms // 16))))
        guesses = Guesser(automaton, batch, seed).guesses(terms, budget)
        for prime, guess in zip(batch, guesses, strict=True):
            if len(guess) > len(lifted.values):
                lifted = Lifted(len(guess))
            if len(guess) == len(lifted.values):
                lifted.add(guess, prime)
        if max(map(abs, signed := lifted.signed())) << _SPARE_BITS < lifted.product:
            return signed
    return None


def _confirmed_exactly(
    automaton: Automaton, guess: list[int], budget: Budget
) -> Annihilator | None:
    """Q(M)·v is 0 if it is so modulo more than any of its entries could be."""
    bits = max(abs(factor).bit_length() + automaton.most_bits(k) for k, factor in enumerate(guess))
    batches, lifted = (
        batches_of_primes(bits + len(guess).bit_length(), automaton),
        Lifted(len(guess) - 1),
    )
    for done, batch in enumerate(batches):
        budget.progress("confirming the recurrence", done, len(batches))
        if (terms := _confirmed(automaton, guess, batch, budget)) is None:
            return None
        for prime, residues in zip(batch, terms, strict=True):
            lifted.add(residues, prime)
    return Annihilator(guess, lifted.values)


def _confirmed(
    automaton: Automaton, guess: Sequence[int], moduli: Sequence[int], budget: Budget
) -> list[list[int]] | None:
    """For each modulus, the terms below the guess's degree; None unless Q(M)·v is 0 for all."""
    powers = Powers(automaton, moduli)
    start, terms = powers.reduced(automaton.start), []
    sums = np.zeros(start.shape, np.uint64)
    for factor in guess:
        terms.append(powers.dot(start))
        powers.add_multiple([factor % modulus for modulus in moduli], sums)
        powers.step(budget)
    if (sums % powers.moduli).any():
        return None
    return [list(lane[:-1]) for lane in zip(*terms, strict=True)]
