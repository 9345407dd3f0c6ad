# Run ncclassifier.r, whose path is $NCCLASSIFIER_R, on two CSV files, and print its sets.

read <- function(path) read.csv(path, colClasses = "factor", na.strings = "", blank.lines.skip = FALSE)
train <- read(commandArgs(TRUE)[1])
test <- read(commandArgs(TRUE)[2])
if (nlevels(train$class) > 2 || anyNA(test)) quit()  # it takes two classes, and no missing cell
for (name in names(test)) test[[name]] <- factor(test[[name]], levels(train[[name]]))

# The script ends by scoring a table of its own, so take only its assignments.
for (line in parse(Sys.getenv("NCCLASSIFIER_R"))) if (identical(line[[1]], quote(`<-`))) eval(line)

# These four hold that table's columns and classes.
bound <- function(f, class) function(i) f(train, seq_along(test), ncol(train), test[i, , drop = FALSE], class)
b.low_i <- bound(probca.lower, "c0")
b.high_i <- bound(probca.higher, "c0")
m.low_i <- bound(probca.lower, "c1")
m.high_i <- bound(probca.higher, "c1")

for (i in seq_len(nrow(test))) {
  capture.output(answer <- ncclassifier(i))
  writeLines(switch(answer, benign = "c0", malignant = "c1", "c0 c1"))
}
