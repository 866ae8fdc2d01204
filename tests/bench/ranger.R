# ranger.R FILE FOLDS TREES COLUMNS: a forest in ranger. Prints the seconds and the error, as tree_peer.py does.
arguments <- commandArgs(trailingOnly = TRUE)
counts <- as.integer(arguments[2:4])
table <- read.csv(arguments[1], stringsAsFactors = TRUE)
for (name in names(Filter(anyNA, table))) table[is.na(table[[name]]), name] <- median(table[[name]], na.rm = TRUE)
x <- table[names(table) != "y"]
y <- table$y
# The blocks of scikit-learn's KFold, whose first folds take the rows that are left over.
fold <- sort(rep_len(seq_len(counts[1]), nrow(table)))
invisible(loadNamespace("ranger"))

fold_error <- function(number) {
  test <- fold == number
  forest <- ranger::ranger(x = x[!test, ], y = y[!test], num.trees = counts[2], mtry = counts[3], min.node.size = 1,
                           probability = is.factor(y), respect.unordered.factors = "order", oob.error = FALSE,
                           num.threads = 1, seed = number, verbose = FALSE)
  predictions <- predict(forest, x[test, ], num.threads = 1)$predictions
  if (!is.factor(y)) return(mean((predictions - y[test])^2))
  brier <- mean(rowSums((predictions - outer(as.character(y[test]), colnames(predictions), "=="))^2))
  if (nlevels(y) == 2) brier / 2 else brier
}

seconds <- system.time(errors <- parallel::mclapply(seq_len(counts[1]), fold_error, mc.cores = 2))[["elapsed"]]
cat(seconds, mean(unlist(errors)), "\n")
