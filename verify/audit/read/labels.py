"""What the words beside a number say that it is.

Structure finds tables. Words only choose among them, and say which other numbers are claims.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice, pairwise, takewhile

from .tokens import CLOSERS, OPENERS, QUOTES, Kind, Token


class Role(Enum):
    SIZE = auto()
    COUNT = auto()
    TOTAL = auto()
    RESULT = auto()
    """Some answer of the program, which may be a count."""
    OTHER = auto()
    """Plainly about something else."""
    UNKNOWN = auto()


_VOCABULARY = {
    Role.SIZE: "k size cell mark marked degree exponent cardinality element vertices stone piece",
    Role.COUNT: """f count cnt sets subsets ways linefree coefficient coeff coef anzahl nombre
        solutions configurations configs placements arrangements patterns markings boards grids""",
    Role.TOTAL: """total sum summe gesamt gesamtzahl insgesamt somme suma totale σ overall tot
        totaal totalt altogether razem toplam итого всего сумма 总数 总计 合计 合計 합계""",
    Role.RESULT: """dp got result answer ans expected actual brute computed found output value
        number num valid mine reference res final subtotal optima models positions colorings
        colourings combinations possibilities vs versus""",
    Role.OTHER: """time t elapsed took duration runtime wall cpu user sys real clock s ms us ns sec
        second minute hour day date year memory mem rss heap byte kb mb gb bit allocation gc
        state node transition step iteration iter pass passes layer level depth frontier width
        height row col column line edge vertex variable clause mask entry entries
        item key cache hit miss misses call operation ops thread core worker job process pid rank
        task test case check trial sample seed version python release build commit port code status
        error warning progress done visited explored examined checked processed pruned speed rate
        run length len dim ndim shape strides dtype domain window order index id
        modulus mod modulo checksum hash mean average ratio percent page file args argv param
        round""",
}
_ROLES = {word: role for role, words in _VOCABULARY.items() for word in words.split()}
_QUALIFIERS = frozenset(["no", "without", "avoiding", "a", "any", "complete", "full"])
# Unlike `states` or `rows`, these do not say what is counted: `row total`, `total: 7 cases`.
_PLACES = "row col column line run test worker thread job process rank task layer level step round"
_VAGUE = "done check checked checksum python bit index case cases item items mask masks"
# After `total`, these say that the line-free sets are counted, whatever other word follows.
_OUR_SETS = frozenset(["valid", "legal", "safe", "sets", "boards", "grids", "configurations"])
_ASIDES = frozenset(["over", "across", "avoid", "avoiding", "no", "without"])
_GLUED = re.compile(r"(?i)^(k|n|num|max|total|grand)(k|max|sets|count|total)$")
_LINKS = frozenset(["=", ":", ":=", "==", "=>", "->", "→", "≈", ">=", "<=", "≥", "≤", "is", "are"])
_MAGNITUDES = frozenset([*"kKMGBTeEx", "thousand", "million", "billion", "trillion", "mod"])
_OPERATORS = frozenset(["+", "-", "*", "/", "^", "×", "·", "±", "!=", "≠"])
_HEDGES = frozenset(["?", "!", "~", "+", "*", "..", "...", "…"])
_REACH = 40  # tokens to look back over
_LONGEST_INDEX = 12  # tokens
_BREAK = ""  # stands among a label's words for a number or a colon

CLAIMS = frozenset([Role.COUNT, Role.TOTAL, Role.RESULT])


@dataclass(frozen=True)
class Label:
    role: Role = Role.UNKNOWN
    name: str = ""
    """What `--column` calls it."""
    words: tuple[str, ...] = ()
    """In lower case, the nearest last."""


def words_of(tokens: Iterable[Token]) -> list[str]:
    return [word for token in tokens if token.kind is Kind.WORD for word in _parts(token.text)]


def role_of_word(word: str) -> Role:
    return _ROLES.get(word) or _ROLES.get(word.removesuffix("s"), Role.UNKNOWN)


def heading(tokens: Sequence[Token], name: str) -> Label:
    """The label of a column. What stands in brackets, as in `F(k)`, says less."""
    main = words_of(token for token in tokens if token.inside is tokens[0].inside)
    words = main or words_of(tokens)
    role = _role(words)
    if role in (Role.UNKNOWN, Role.RESULT) and Role.SIZE in map(role_of_word, words[-1:]):
        role = Role.SIZE
    return Label(role, name, tuple(words))


def label_of(number: Token) -> Label:
    before, after = _tokens_before(number), _words_after(number)
    words = [word for token in before for word in words_of([token]) or [_BREAK]]
    name = next((token.text for token in reversed(before) if token.kind is Kind.WORD), "")
    role, own = _role(words), role_of_word(words[-1]) if words else Role.UNKNOWN
    if _is_index(number):
        return Label(Role.OTHER if own is Role.OTHER else Role.SIZE, name, tuple(words))
    unit = words_of(after)
    if unit[:1] == ["set"]:
        unit[0] = "sets"
    following = role_of_word(unit[0]) if unit else Role.UNKNOWN
    if following not in (Role.SIZE, Role.OTHER):
        roles = map(role_of_word, unit)
        following = next((one for one in roles if one in (Role.COUNT, Role.TOTAL)), Role.UNKNOWN)
    if own is Role.SIZE and following is not Role.SIZE:
        role = Role.SIZE
    elif following is Role.SIZE and role is Role.COUNT and is_assigned(number):
        pass  # `F(7) = 5 cells` still states a count
    elif following is not Role.UNKNOWN:
        is_total = following in CLAIMS and Role.TOTAL in (role, *map(role_of_word, unit))
        role, name = Role.TOTAL if is_total else following, after[0].text
    elif role in (Role.COUNT, Role.RESULT) and name == "n" and has_own_name(number):
        role = Role.UNKNOWN  # as in `counts for n = 5`
    elif role in (Role.COUNT, Role.RESULT) and not is_assigned(number):
        role = _role(words[-2:])  # in running text, only a near word is about the number
    if role is not Role.SIZE and role_of_word(name.casefold()) is Role.SIZE:
        name = ""
    return Label(role, name, (*words, *unit))


def names_other_thing(label: Label) -> bool:
    """Whether its words say what else is counted, as `total states` and `thread count` do."""
    words = list(takewhile(lambda word: word not in _ASIDES, label.words))
    return any(
        role_of_word(word) is Role.OTHER
        and word not in _VAGUE.split()
        and (word not in _PLACES.split() or following == "count")
        and (earlier, word) != ("linefree", "states")
        for earlier, word, following in zip(["", *words], words, [*words[1:], ""], strict=False)
    )


def follows_total_of_sets(number: Token) -> bool:
    """Whether words such as `total valid` lead to it, with no other number between."""
    lead = takewhile(
        lambda token: token.line == number.line and token.kind is not Kind.NUMBER,
        islice(number.before(), _REACH),
    )
    words = words_of(reversed(list(lead)))
    return any(role_of_word(a) is Role.TOTAL and b in _OUR_SETS for a, b in pairwise(words))


def is_assigned(number: Token) -> bool:
    """Whether it stands as in `name = 5` or `name: 5`."""
    lead = next((token for token in number.before() if token.text not in QUOTES), None)
    return lead is not None and lead.text in _LINKS


def has_own_name(number: Token) -> bool:
    """Whether a word leads straight to it, with no other number between."""
    for token in islice(number.before(), _REACH):
        if token.text not in _LINKS | QUOTES | OPENERS:
            return token.kind is Kind.WORD and token.line == number.line
    return False


def suffix(number: Token) -> list[Token]:
    """The tokens that change what a number says, as in `78k`, `78 million`, `78 * 2` or `78?`."""
    tail = [token for token in islice(number.after(), 2) if token.line == number.line]
    if not tail:
        return []
    first, leads_to_number = tail[0], tail[-1].kind is Kind.NUMBER
    if first.kind is Kind.WORD:
        is_call = tail[-1].text in OPENERS and not tail[-1].space
        names_next = len(first.text) == 1 and (
            leads_to_number or is_call or tail[-1].text in _LINKS
        )
        is_glued = not first.space and role_of_word(first.text) is Role.UNKNOWN
        is_magnitude = first.text in _MAGNITUDES and not (first.space and names_next)
        return tail[:1] if is_glued or is_magnitude else []
    if first.text in _OPERATORS and leads_to_number:
        return tail
    return tail[:1] if first.text in _HEDGES and not first.space else []


def _parts(word: str) -> list[str]:
    """`maxSetSize`, `max_set_size` and `line-free` as plain words."""
    joined = re.sub(r"(?i)line.?free", "_linefree_", _GLUED.sub(r"\1_\2", word))
    return [part.casefold() for part in re.findall(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*", joined)]


def _role(words: Sequence[str]) -> Role:
    """The nearest word that says anything decides, but a `state count` is about states."""
    for at in reversed(range(len(words))):
        role, earlier = role_of_word(words[at]), words[at - 1] if at else _BREAK
        is_qualifier = earlier in _QUALIFIERS or (words[at].startswith("mod") and words[at + 1 :])
        if role is Role.OTHER and not is_qualifier:
            return role
        if role in CLAIMS:
            if len(earlier) > 1 and role_of_word(earlier) is Role.OTHER:
                return Role.OTHER
            roles = set(map(role_of_word, words))
            return next(one for one in (Role.TOTAL, Role.COUNT, Role.RESULT) if one in roles)
    return Role.UNKNOWN


def _tokens_before(number: Token) -> list[Token]:
    """The words of the clause that leads to a number, with the numbers and colons among them."""
    found: list[Token] = []
    has_words = False
    here = number
    for _ in range(_REACH):
        token = here.previous
        if not token or (token.line < here.line and token.text not in OPENERS | _LINKS):
            break
        ends_clause = token.text in (",", ";", "|", "(") or token.text in OPENERS
        is_field = token.kind is Kind.NUMBER and is_assigned(token)
        if has_words and (ends_clause or is_field or (token.text == ":" and is_assigned(number))):
            is_wrapper = (
                token.text in OPENERS and here.kind is Kind.WORD and not is_assigned(number)
            )
            if not is_wrapper:
                break
        if token.text in CLOSERS and token.inside and token.inside.line == token.line:
            found.append(token)  # as in `F(5, 3) = 7`: the name stands before the brackets
            token = token.inside
        elif token.kind is Kind.WORD and _is_unit(token, number):
            pass
        elif token.kind is Kind.WORD:
            found.append(token)
            has_words = True
        elif token.kind is not Kind.MARK or (token.text == ":" and has_words):
            found.append(token)
        here = token
    return found[::-1]


def _is_unit(word: Token, number: Token) -> bool:
    """Whether the word belongs to an earlier number, as in `with 3 cells: 76`."""
    owner = word.previous
    if not owner or owner.kind is not Kind.NUMBER or owner.line != word.line:
        return False
    return word.next is not number and word in _words_after(owner)[:1]


def _words_after(number: Token) -> list[Token]:
    """The few words that follow a number, unless they name the next one."""
    words: list[Token] = []
    skipped = len(suffix(number))
    for token in islice(number.after(), skipped, skipped + 4):
        if token.line != number.line:
            break
        if token.kind is Kind.WORD:
            words.append(token)
        elif words or token.text not in ("-", "("):
            named = words_of([number.previous]) if number.previous and has_own_name(number) else []
            has_name = is_assigned(number) or any(word in _ROLES for word in named[-1:])
            leads_on = token.text in _LINKS | OPENERS or token.kind is not Kind.MARK
            is_phrase = len(words) > 1 and token.kind is not Kind.MARK  # `76 sets of size 3`
            return [] if has_name and leads_on and not is_phrase else words
    return words


def _is_index(number: Token) -> bool:
    """Whether it stands as the 3 does in `F(3) = 76`, `dp[9][3] 76` or `Pr[X > 3] = 0.9`."""
    opener = number.inside
    if not opener or not opener.closer or not opener.previous or opener.line != number.line:
        return False
    is_named = opener.previous.kind is Kind.WORD or opener.previous.text == "]"
    is_short = any(token is opener.closer for token in islice(opener.after(), _LONGEST_INDEX))
    if not is_named or not is_short or opener.previous.line != opener.line:
        return False
    end = opener.closer
    while end.next and end.next.text == "[" and end.next.closer and not end.next.space:
        end = end.next.closer
    value = end.next if end.next and end.next.line == number.line else None
    return value is not None and (value.text in _LINKS | OPENERS or value.kind is Kind.NUMBER)
