"""The known mistakes. Each is the exact route with one step replaced.

Examples:
    >>> from credalnb.conformance.mistakes import MISTAKES
    >>> from credalnb.examples import EMAILS
    >>> wrong = MISTAKES["WrongEndpoint"]
    >>> wrong.predict_set(wrong.learn(EMAILS), ("yes", "no"), epsilon=0.1)
    []
    >>> wrong.name
    'the wrong endpoint'
"""

from credalnb.conformance.mistakes import cuts, learning, minimum, naive_credal, scores, sets
from credalnb.conformance.route import Mistake

MISTAKES: dict[str, Mistake] = {
    name: member()
    for module in (learning, minimum, sets, naive_credal, cuts, scores)
    for name, member in vars(module).items()
    if isinstance(member, type) and issubclass(member, Mistake) and member is not Mistake
}
