"""Match the categories of new rows to those of training, however they are spelt or typed."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from decimal import Decimal
from functools import cached_property

MISSING = -1  # the code of a missing cell
INVISIBLE = str.maketrans("\u00a0\u202f", "  ", "\u200b\ufeff")  # no-break and zero-width spaces
# 1,000 is left out: it is one to some readers and a thousand to others.
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+|\d+,(?!\d{3}$)\d+)(e[-+]?\d{1,3})?")
TRUTH = {"true": True, "false": False}


class UnseenCategoryWarning(UserWarning):
    """New rows hold a category that the training rows did not. It is read as a missing cell."""


def visible(text: str) -> str:
    """The text without any difference that no one could see."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(INVISIBLE)


def comparable(text: str) -> str:
    """The form in which names and categories are compared: case, width and spacing do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(INVISIBLE).casefold().split())


def meaning(cell: Hashable) -> Hashable:
    """What a category means: "Sunny " is "sunny", "02" and "2,0" are 2, and "TRUE" is True."""
    text = comparable(str(cell))
    if NUMBER.fullmatch(text):
        return Decimal(text.replace(",", "."))  # a float would drop digits of a long code
    return TRUTH.get(text, text)


class Matcher:
    """Finds values among known categories.

    A value is the category that it equals or spells, or else the only one with the same meaning.

    Examples:
        >>> Matcher(["no", "yes", "2"]).codes(["Yes ", "maybe", 2.0])
        [1, -1, 2]
        >>> Matcher(["AA", "Aa"]).codes(["Aa", "aa"])
        [1, -1]
    """

    def __init__(self, categories: Iterable[Hashable]) -> None:
        self.categories = list(categories)
        self._by_value = {category: code for code, category in enumerate(self.categories)}

    def codes(self, values: Iterable[Hashable]) -> list[int]:
        """Each value's position among the categories, or `MISSING`. Give each value once."""
        known = self._by_value
        return [known[value] if value in known else self._nearest(value) for value in values]

    def _nearest(self, value: Hashable) -> int:
        if str(value) in self._by_value:
            return self._by_value[str(value)]
        return self._by_meaning.get(meaning(value), MISSING)

    @cached_property
    def _by_meaning(self) -> dict[Hashable, int]:
        codes: dict[Hashable, int] = {}
        for code, category in enumerate(self.categories):
            key = meaning(category)
            codes[key] = MISSING if key in codes else code
        return codes
