# DeLong's interval and test from pROC, on scores with ties. Run it in this folder.
suppressMessages(library(pROC))

set.seed(3)
labels <- rbinom(40, 1, 0.4)
first <- round(labels + rnorm(40), 1)
second <- round(0.5 * first + rnorm(40))
curves <- lapply(list(first, second), function(scores) roc(labels, scores, levels = c(0, 1), direction = "<"))
test <- roc.test(curves[[1]], curves[[2]], method = "delong")

values <- list(
  labels = labels, first = first, second = second,
  auc = c(auc(curves[[1]]), sqrt(var(curves[[1]])), ci.auc(curves[[1]])[c(1, 3)]),
  difference = c(-diff(test$estimate), test$conf.int, test$p.value)
)
lines <- mapply(function(key, numbers) paste(key, paste(numbers, collapse = " ")), names(values), values)
writeLines(c(sprintf("# Written by delong.R with pROC %s.", packageVersion("pROC")), lines), "delong.txt")
