# arena_tables.R FOLDER: writes the tables of the arena, with the target as the column y and three folds in the column
# fold. Every fold has a third of each class. Levels get a letter in front, so that no reader takes them for numbers.
set.seed(0)
write_table <- function(name, target) {
  table <- get(data(list = name, package = "mlbench"))
  table <- table[!is.na(table[[target]]), ]
  table <- table[sample(nrow(table)), ]
  features <- table[setdiff(names(table), target)]
  table <- cbind(setNames(features, paste0("x", seq_along(features))), y = table[[target]])
  dealing_order <- if (is.factor(table$y)) order(table$y) else seq_len(nrow(table))
  table[] <- lapply(table, function(column) if (is.factor(column)) sub("^", "c", column) else column)
  table$fold <- 0
  table$fold[dealing_order] <- rep_len(1:3, nrow(table))
  write.csv(table, file.path(commandArgs(trailingOnly = TRUE)[1], paste0(name, ".csv")), row.names = FALSE, na = "")
}
write_table("Servo", "Class")
write_table("Ozone", "V4")
write_table("BostonHousing", "medv")
write_table("Sonar", "Class")
write_table("PimaIndiansDiabetes2", "diabetes")
write_table("Vehicle", "Class")
write_table("DNA", "Class")
write_table("Satellite", "classes")
