# Run e1071's naiveBayes on two CSV files, and print its posteriors.

read <- function(path) read.csv(path, colClasses = "factor", na.strings = "", blank.lines.skip = FALSE)
train <- read(commandArgs(TRUE)[1])
test <- read(commandArgs(TRUE)[2])

posteriors <- predict(e1071::naiveBayes(train[names(test)], train$class), test, type = "raw")
in_order <- paste0("c", seq_len(nlevels(train$class)) - 1)  # R sorts c10 before c2
write.table(posteriors[, in_order, drop = FALSE], row.names = FALSE, col.names = FALSE)
