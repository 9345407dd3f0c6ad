"""Studies of the extensions, shaped like those of `reproduction` and run by the same command."""

# That package lists these studies, and they use its modules, so it has to load first.
import credalnb.experiments.reproduction  # noqa: F401
