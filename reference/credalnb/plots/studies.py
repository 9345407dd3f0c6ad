"""The plots of each study of `credalnb reproduce`. Each takes the rows of the study's results."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pandas as pd

from credalnb.plots import abstention, extension_studies, figure2, sensitivity, table1

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PLOTS: dict[str, dict[str, Callable[[pd.DataFrame], "Figure"]]] = {
    "table1": {"table1": table1.accuracy_drop},
    "figure2": {"figure2": figure2.draw_bins},
    "differences": {"differences": table1.determinacy_gap},
    "threshold": {"threshold": abstention.leads},
    "sets": {"sets": abstention.utilities},
    "epsilon": {"epsilon": sensitivity.against_epsilon, "rejection": abstention.rejection_curves},
    "size": {"size": sensitivity.against_size},
    "robustness": {"robustness": extension_studies.critical_lead},
    "bounds": {"bounds": extension_studies.bound_gaps},
    "missingness": {"missingness": extension_studies.protection_and_cost},
}
