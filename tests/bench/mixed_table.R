# mixed_table.R FILE ROWS KIND: writes shuffled rows of Tennessee's STAR study of class sizes, from the package mlmRev.
# Its 15 features have gaps among both numbers and categories, and one has 80 levels. The target y is the score in
# mathematics or, if KIND is "classes", whether that is above the median of its grade. Levels get a letter in front, so
# that no reader takes them for numbers.
arguments <- commandArgs(trailingOnly = TRUE)
set.seed(0)
table <- get(data(star, package = "mlmRev"))
table <- table[!is.na(table$math), ]
table$y <- table$math
if (arguments[3] == "classes") table$y <- as.integer(table$math > ave(table$math, table$gr, FUN = median))
table <- head(table[sample(nrow(table)), setdiff(names(table), c("id", "tch", "math"))], as.integer(arguments[2]))
table[] <- lapply(table, function(column) if (is.factor(column)) sub("^", "c", column) else column)
write.csv(table, arguments[1], row.names = FALSE, na = "")
