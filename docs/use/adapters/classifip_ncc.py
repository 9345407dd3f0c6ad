"""Run classifip's NCC, with its default settings, on two ARFF files, and print its sets."""

import sys
from pathlib import Path

from classifip.dataset.arff import ArffFile
from classifip.models.ncc import NCC

train, model = ArffFile(), NCC()
train.load(sys.argv[1])
rows = [line.split(",")[:-1] for line in Path(sys.argv[2]).read_text().split("@data")[1].split()]
if any("?" in row for row in rows):
    sys.exit()  # it takes no missing cell

model.learn(train)
for scores in model.evaluate(rows, maxi=True):
    print(*(f"c{c}" for c, kept in enumerate(scores.nc_intervaldom_decision()) if kept))
