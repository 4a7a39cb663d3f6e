"""What a label means, by the words in terms.toml."""

import difflib
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources

# Shorter terms are abbreviations, which turn up by chance inside and beside other words.
LEAST_COMPOUND_LETTERS = 4
# One misread letter in seven still gives the word.
LEAST_LIKENESS = 0.85
ANY_ROOM = "room"
# The K of "K101" is a wing, and not a Finnish kitchen.
_WING_AND_NUMBER = re.compile(r"[A-Z][-.]?(?:\d{2,5}|\d\.\d\d)[A-Za-z]?")
_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe"})


@dataclass(frozen=True)
class Term:
    use: str
    language: str


@dataclass(frozen=True)
class _Vocabulary:
    uses: dict[str, Term]
    tags: frozenset[str]
    notes: frozenset[str]
    enclosed: frozenset[str]
    floors: frozenset[str]
    storeys: dict[str, str]
    ordinals: dict[str, int]


def use_of(name: str) -> str:
    """What a room of that name is for, such as `office` or `toilet`. Empty if the name does not say."""
    term = term_in(name)
    return term.use if term and term.use != ANY_ROOM else ""


@lru_cache(32_768)
def term_in(name: str) -> Term | None:
    if _WING_AND_NUMBER.fullmatch(name):
        return None
    uses, words = _vocabulary().uses, _words(name)
    found = [phrase for phrase in _phrases(words) if phrase in uses]
    found += filter(None, (_term_like(word) for word in words if word not in uses))
    is_all_known = len(words) <= sum(len(phrase.split()) for phrase in found)
    found = [phrase for phrase in found if len(phrase) > 2 or is_all_known or phrase == "wc"]
    if not found:
        return None
    # English puts the noun last ("office kitchen"), and the others first ("WC visiteurs"), as lists do.
    if all(uses[phrase].language == "en" for phrase in found) and not re.search("[/+&,]", name):
        found.reverse()
    return uses[min(found, key=lambda p: (uses[p].use == ANY_ROOM, uses[p].use != "void", -p.count(" ")))]


def is_tag(text: str) -> bool:
    return " ".join(_words(text)) in _vocabulary().tags


def is_note(text: str) -> bool:
    term = term_in(text)
    return not _vocabulary().notes.isdisjoint(_words(text)) and not (term and term.use == "void")


def says_enclosed(name: str) -> bool:
    return not _vocabulary().enclosed.isdisjoint(_words(name))


def names_a_floor(text: str) -> bool:
    floors = _vocabulary().floors
    endings = tuple(term for term in floors if len(term) > 5)
    return any(phrase in floors or phrase.endswith(endings) for phrase in _phrases(_words(text)))


def storey_words(title: str) -> tuple[set[str], list[int]]:
    """The kinds of storey that a title names, such as `ground` or `below`, and the values of its ordinals."""
    vocabulary, phrases = _vocabulary(), _phrases(_words(title))
    return (
        {vocabulary.storeys[phrase] for phrase in phrases if phrase in vocabulary.storeys},
        [vocabulary.ordinals[phrase] for phrase in phrases if phrase in vocabulary.ordinals],
    )


def is_listed(word: str) -> bool:
    """Whether it is a term as it stands, and not only like one."""
    return " ".join(_words(word)) in _vocabulary().uses


def _words(text: str) -> list[str]:
    folded = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    return re.findall(r"[^\W\d_]+", "".join(c for c in folded if not unicodedata.combining(c)))


def _phrases(words: list[str]) -> list[str]:
    return [" ".join(words[i : i + n]) for i in range(len(words)) for n in range(1, 5) if i + n <= len(words)]


def _term_like(word: str) -> str | None:
    """The term that an unlisted word is a plural, a misreading or a compound of."""
    uses = _vocabulary().uses
    if len(word) <= LEAST_COMPOUND_LETTERS:
        # In most plans' type a small L and a capital I are the same stroke.
        return next((term for term in [word.replace("i", "l")] if len(term) > 1 and term in uses), None)
    endings = (word[i:] for i in range(2, len(word) - LEAST_COMPOUND_LETTERS + 1))
    # A misread word keeps one of its ends, which spares comparing it with most terms.
    near = [term for term in uses if term[:2] == word[:2] or term[-2:] == word[-2:]]
    alike = difflib.get_close_matches(word, near, 1, LEAST_LIKENESS) if len(word) > 5 else []
    compounds = [ending for ending in endings if ending in uses and uses[ending].language not in ("en", "fr")]
    return next((term for term in (word.removesuffix("s"), *alike, *compounds) if term in uses), None)


@cache
def _vocabulary() -> _Vocabulary:
    data = tomllib.loads(resources.files(__package__).joinpath("terms.toml").read_text("utf-8"))

    def listed(terms: str) -> frozenset[str]:
        return frozenset(" ".join(_words(term)) for term in terms.split(","))

    uses: dict[str, Term] = {}
    for use, languages in data["uses"].items():
        for language, terms in languages.items():
            for term in sorted(listed(terms)):
                uses.setdefault(term, Term(use, language))
    storeys = {term: kind for kind, terms in data["storeys"].items() for term in listed(terms)}
    ordinals = {
        word: count for words in data["ordinals"].values() for count, word in enumerate(_words(words), 1)
    }
    tags, notes, enclosed, floors = (listed(data[key]) for key in ("tags", "notes", "enclosed", "floors"))
    return _Vocabulary(uses, tags, notes, enclosed, floors, storeys, ordinals)
