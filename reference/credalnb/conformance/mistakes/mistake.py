"""What a mistake states beside the step that it replaces."""

from typing import Any, Self

from credalnb.conformance.route import Route


class Mistake(Route):
    """The exact route with one step replaced. A subclass's docstring says what it does."""

    kind = "bug"
    title: str  # shared by the variants of one mistake
    fix: str  # what to do instead
    # A mistake may hold a number in an attribute. {} in its title and docstring then shows it.
    parameter = ""
    usual: tuple[float, ...] = ()  # the values at which a search for that number starts

    def at(self, value: float) -> Self:
        """The same mistake with another value of its parameter."""
        other = type(self)()
        setattr(other, self.parameter, value)
        return other

    def variants(self) -> list[Self]:
        return [self.at(value) for value in self.usual] or [self]

    @property
    def value(self) -> Any:
        return getattr(self, self.parameter, None)

    @property
    def name(self) -> str:
        return self.title.format(self.value)

    @property
    def what(self) -> str:
        return str(type(self).__doc__).format(self.value)

    def __eq__(self, other: Any) -> bool:
        return type(self) is type(other) and self.value == other.value

    def __hash__(self) -> int:
        return hash((type(self), self.value))


class Convention(Mistake):
    """A choice that defines another classifier, and that a program may make on purpose."""

    kind = "convention"
