# glmnet.R FILE: the ridge workload in cv.glmnet. Prints its best error.
suppressMessages(library(glmnet))
table <- as.matrix(data.table::fread(commandArgs(trailingOnly = TRUE)[1]))
rows <- nrow(table)
y <- table[, "y"]
# glmnet's penalty is per row, and relative to the spread of y.
penalties <- 10^seq(5, -2, length.out = 50) * sd(y) / (0.9 * rows)
fit <- cv.glmnet(table[, colnames(table) != "y"], y, alpha = 0, lambda = penalties,
                 foldid = ceiling(seq_len(rows) / (rows / 10)))
cat(min(fit$cvm), "\n")
