# Logistic regression with an L1 or elastic-net penalty, from glmnet. Run it in this folder.
suppressMessages(library(glmnet))

set.seed(5)
rows <- 40
x <- round(matrix(rnorm(rows * 60), rows) + rnorm(rows), 1) * (runif(rows * 60) < 0.4)
signal <- x[, 1] - x[, 2] + 0.5 * x[, 3] + 0.5 * rnorm(rows)
two <- as.numeric(signal > median(signal))
three <- findInterval(signal, quantile(signal, c(0.3, 0.7)))
weights <- round(runif(rows, 0.2, 3), 1)

# For each class, the intercept and then the slopes. glmnet divides the loss by the total weight.
coefficients <- function(y, family, lambda, l1) {
  fit <- glmnet(x, y, family, weights, alpha = l1, lambda = lambda * 2^(5:0) / sum(weights), standardize = FALSE,
                thresh = 1e-22, maxit = 1e7)
  each <- if (family == "binomial") list(coef(fit)) else coef(fit)
  unlist(lapply(each, function(path) path[, 6]))
}

values <- list(
  x = t(x), two = two, three = three, weights = weights,
  two_lasso = coefficients(two, "binomial", 1.5, 1), two_elastic = coefficients(two, "binomial", 1.5, 0.4),
  three_lasso = coefficients(three, "multinomial", 1.5, 1), three_elastic = coefficients(three, "multinomial", 1.5, 0.4)
)
lines <- mapply(function(key, numbers) paste(key, paste(signif(numbers, 10), collapse = " ")), names(values), values)
writeLines(c(sprintf("# Written by elastic.R with glmnet %s.", packageVersion("glmnet")), lines), "elastic.txt")
