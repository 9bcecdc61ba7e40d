"""Compares people's names, which an LMS spells in one way in a download and in another in a gradebook."""

import re
import unicodedata

_LOST = re.compile(r"""[&<>"`|':\\/’]""")
"""What a name may lose on its way into a file name: D'Arcy downloads as DArcy."""


def name_keys(name: str) -> set[str]:
    """Names that share a key are the same, as "Zoë O'Sample" and "OSample, Zoë" are."""
    keys = set()
    for spelling in (name, _LOST.sub("", name)):
        words = _words(spelling)
        # A person's names come in any order, but "Lab 1 Group 2" is not "Lab 2 Group 1".
        if not any(character.isdigit() for character in spelling):
            words.sort()
        keys.add(" ".join(words))
    return keys - {""}


def agree(first: str, second: str) -> bool:
    """Whether two records that have one id could be of one person. One shared name is not enough."""
    shorter, longer = sorted([_bare_words(first), _bare_words(second)], key=len)
    # A site may add a middle name or a username on one side only.
    if shorter == longer or (len(shorter) > 1 and shorter < longer):
        return True
    # A zip tool or a spreadsheet may have mangled every letter outside ASCII.
    remains = _ascii_only(first)
    return bool(remains) and remains == _ascii_only(second)


def _words(name: str) -> list[str]:
    composed = unicodedata.normalize("NFC", name.casefold())
    # Marks count as letters, which they do not in a regular expression: many scripts write vowels so.
    kept = [character if unicodedata.category(character)[0] in "LMN" else " " for character in composed]
    return "".join(kept).split()


def _bare_words(name: str) -> set[str]:
    decomposed = unicodedata.normalize("NFKD", _LOST.sub("", name))
    unaccented = re.sub("[\u0300-\u036f]", "", decomposed)
    return set(_words(unaccented))


def _ascii_only(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())
