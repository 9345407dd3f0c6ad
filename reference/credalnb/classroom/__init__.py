"""Running a class: notebooks, worksheets, homework, marking and the gradebook."""
