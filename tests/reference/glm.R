# Poisson and gamma regression with an exposure: R's glm without a penalty, and mgcv's gam with one.
# Run it in this folder.
set.seed(1)
rows <- 60
features <- round(cbind(rnorm(rows), rnorm(rows, 5, 2), rbinom(rows, 1, 0.4)), 2)
exposures <- round(runif(rows, 0.2, 3), 2)
weights <- sample(c(0.5, 1, 2), rows, replace = TRUE)
means <- exposures * exp(drop(features %*% c(0.7, -0.2, 0.5)) + 1)
targets <- list(poisson = rpois(rows, means), gamma = signif(rgamma(rows, 3, 3 / means), 3))
families <- list(poisson = poisson(), gamma = Gamma(link = "log"))

values <- list(features = t(features), exposures = exposures, weights = weights)
for (name in names(families)) {
  y <- targets[[name]]
  plain <- glm(y ~ features + offset(log(exposures)), families[[name]], control = list(epsilon = 1e-15, maxit = 100))
  penalized <- mgcv::gam(y ~ features + offset(log(exposures)), families[[name]], weights = weights,
                         paraPen = list(features = list(diag(3), sp = 7)), control = list(epsilon = 1e-13))
  found <- list(targets = y, coefficients = coef(plain), means = fitted(plain), deviance = deviance(plain),
                aic = AIC(plain), penalized = coef(penalized), effective = sum(penalized$edf))
  values[paste0(name, ".", names(found))] <- found
}
lines <- sapply(names(values), function(key) paste(c(key, sprintf("%.15g", values[[key]])), collapse = " "))
writeLines(c(sprintf("# Written by glm.R with R %s and mgcv %s.", getRversion(), packageVersion("mgcv")), lines), "glm.txt")
