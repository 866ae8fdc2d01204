# Standard errors and standardized coefficients on the manual's examples, from lm and glm.
# Run it in this folder.
diabetes <- read.csv("../../docs/examples/diabetes.csv")
wdbc <- read.csv("../../docs/examples/wdbc.csv")
ships <- read.csv("../../docs/examples/ships.csv")
ships$type <- relevel(factor(ships$type), "E")
tight <- list(epsilon = 1e-14, maxit = 100)
errors <- function(fit) sqrt(diag(vcov(fit)))
waves <- function(x) cbind(cos(2 * pi * x / 50), sin(2 * pi * x / 50))
counts <- glm(incidents ~ type + offset(log(months)), poisson, ships, control = tight)

# A multinomial model is a Poisson model of the class indicators, with a free level for each row. This one measures each
# class from the first, and Foldwise from the mean of the classes.
indicators <- as.vector(outer(as.integer(cut(diabetes$progression, c(0, 100, 200, Inf))), 1:3, "==")) + 0
terms <- kronecker(diag(3)[, 2:3], cbind(1, diabetes$bmi, diabetes$s5))
bands <- glm(indicators ~ 0 + terms + factor(rep(seq_len(nrow(diabetes)), 3)), poisson, control = tight)
centring <- kronecker((diag(3) - 1 / 3)[, 2:3], diag(3))

values <- list(
  linear = errors(lm(progression ~ age + bmi + s5, diabetes)),
  standardized = coef(lm(progression ~ scale(age) + scale(bmi) + scale(s5), diabetes))[-1],
  weighted_deviation = sqrt(cov.wt(diabetes["bmi"], diabetes$age)$cov),
  cubic = errors(lm(progression ~ poly(bmi, 3, raw = TRUE) + poly(s5, 3, raw = TRUE), diabetes)),
  waves = errors(lm(progression ~ waves(bmi), diabetes)),
  logarithm = errors(lm(log(progression) ~ bmi, diabetes)),
  levels = errors(lm(incidents ~ type, ships)),
  logistic = errors(glm(factor(diagnosis) ~ mean_radius + mean_texture, binomial, wdbc, control = tight)),
  multinomial = sqrt(diag(centring %*% vcov(bands)[1:6, 1:6] %*% t(centring))),
  poisson = errors(counts),
  dispersion = sum(residuals(counts, "pearson")^2) / df.residual(counts),
  quasipoisson = errors(glm(bmi ~ age + s5, quasipoisson, diabetes, control = tight)),
  gamma = errors(glm(progression ~ bmi + s5, Gamma(link = "log"), diabetes, control = tight)))
lines <- sapply(names(values), function(key) paste(c(key, sprintf("%.12g", values[[key]])), collapse = " "))
writeLines(c(sprintf("# Written by standard_errors.R with R %s.", getRversion()), lines), "standard_errors.txt")
