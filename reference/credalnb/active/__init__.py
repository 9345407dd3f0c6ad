"""Active learning (Antonucci, Corani and Gabaglio 2012): which rows should be labelled next?

`query` and `score_pool` take a table whose labels are partly missing. Beneath them, `pool` encodes
the table, `strategies` turns the labelled rows into `scores`, and `loop` picks the highest.
"""

from credalnb.active.loop import Query
from credalnb.active.strategies import STRATEGIES
from credalnb.active.tables import query, score_pool

__all__ = ["STRATEGIES", "Query", "query", "score_pool"]
