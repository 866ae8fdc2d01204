# tree_tables.R FOLDER: writes the real tables of the trees' benchmark, shuffled, with the target as the last column y.
set.seed(0)
write_table <- function(name, package, target, most_rows = Inf, without = c()) {
  table <- as.data.frame(get(data(list = name, package = package)))
  table <- table[!is.na(table[[target]]), ]
  table <- head(table[sample(nrow(table)), ], min(nrow(table), most_rows))
  features <- table[setdiff(names(table), c(target, without))]
  table <- cbind(setNames(features, paste0("x", seq_along(features))), y = table[[target]])
  write.csv(table, file.path(commandArgs(trailingOnly = TRUE)[1], paste0(name, ".csv")), row.names = FALSE, na = "")
}
write_table("BostonHousing", "mlbench", "medv")
write_table("PimaIndiansDiabetes2", "mlbench", "diabetes")
write_table("DNA", "mlbench", "Class")
write_table("Satellite", "mlbench", "classes")
write_table("txhousing", "ggplot2", "median", without = "volume") # The volume is the sales times their price.
write_table("LetterRecognition", "mlbench", "lettr")
write_table("diamonds", "ggplot2", "price", most_rows = 30000)
