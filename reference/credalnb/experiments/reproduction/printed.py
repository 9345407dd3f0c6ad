"""The figures printed in Corani and Zaffalon (2008), Section 3 and Table 1."""

import pandas as pd

SCORES = ("accuracy", "accuracy_determinate", "accuracy_indeterminate", "determinacy")

SET_ACCURACY = 0.90  # how often a set of several classes holds the true one
SET_SHARE = 0.35  # the share of the classes in such a set

# The SCORES in percent. None is the table's "n.a."
_PERCENTAGES = {
    "anneal": (97.9, 98.7, 71.2, 97.3),
    "audiology": (73.5, 99.5, 63.7, 27.0),
    "autos": (66.7, 81.3, 31.7, 70.8),
    "balance-scale": (72.8, 72.8, None, 100.0),
    "breast-cancer": (74.9, 83.4, 68.0, 44.9),
    "c-14-heart-disease": (83.0, 85.8, 60.9, 88.3),
    "cmc": (50.3, 58.5, 39.4, 57.7),
    "credit-rating": (85.5, 90.1, 51.8, 88.0),
    "german-credit": (73.7, 87.1, 61.7, 46.9),
    "glass": (71.1, 71.4, 60.3, 98.8),
    "haberman": (71.8, 77.2, 50.8, 81.4),
    "heart-statlog": (83.1, 85.1, 53.0, 93.6),
    "hepatitis": (84.3, 95.6, 72.3, 51.4),
    "horse-colic": (81.2, 86.2, 58.2, 82.1),
    "h-14-heart-disease": (84.3, 85.6, 64.9, 94.2),
    "ionosphere": (89.9, 89.9, None, 100.0),
    "iris": (93.7, 93.7, None, 100.0),
    "kr-vs-kp": (88.0, 93.7, 60.5, 82.9),
    "labor": (86.9, 98.6, 82.3, 32.2),
    "liver-disorders": (57.4, 60.0, 48.9, 80.1),
    "lymphography": (81.1, 96.1, 73.5, 33.3),
    "pima-diabetes": (75.7, 77.3, 37.2, 95.8),
    "segment": (92.5, 92.5, 60.0, 99.9),
    "soybean": (91.9, 95.8, 26.3, 94.2),
    "spambase": (89.8, 89.8, None, 100.0),
    "vote": (90.2, 90.2, 75.0, 99.8),
    "wisc-breast-cancer": (97.1, 97.1, None, 100.0),
    "yeast": (57.2, 57.2, 29.5, 99.9),
    "zoo": (96.4, 98.1, 65.1, 94.2),
    "primary-tumor": (36.8, 83.4, 25.9, 19.0),
    "contact-lenses": (87.3, 100.0, 85.7, 22.2),
}

TABLE_1 = pd.DataFrame.from_dict(_PERCENTAGES, orient="index", columns=SCORES, dtype=float) / 100
