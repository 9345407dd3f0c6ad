"""What goes beyond the papers. Users reach it through the estimators.

| module | question |
|---|---|
| `explanations`, `witnesses`, `report` | Why is this answer one class, or several? |
| `critical` | How wide may the box of priors grow before the answer is several classes? |
| `expert_priors` | What if we know something about one feature's link? |
| `corner_bounds`, `corner_search`, `exp_lines` | What are the exact bounds, with three classes? |
| `completions`, `missing_cma`, `missing_naive_credal` | What if cells are missing for a reason? |
| `brute_force` | The answers by their definitions, in fractions, to check the others against. |
"""
