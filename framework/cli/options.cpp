#include "cli/options.hpp"

#include <algorithm>

namespace foldwise::cli {
namespace {

OptionGroup with_only(OptionGroup group, Names only) {
  std::erase_if(group.options, [&](const Option& option) {
    return only.size() > 0 && std::find(only.begin(), only.end(), option.name) == only.end();
  });
  return group;
}

int jobs_from(const Arguments& arguments) {
  return static_cast<int>(std::min<Index>(arguments.whole("jobs", 0), 1'000'000));
}

}  // namespace

OptionGroup file_options() {
  return {"The file (detected from its content; it may be gzipped, or - for standard input)",
          {{"format", "csv|arff|libsvm", "The format."},
           {"header", "yes|no", "Whether the first row names the columns."},
           {"delimiter", "CHAR", "A character, tab, or blanks."},
           {"decimal", ".|,", "The decimal mark."},
           {"encoding", "NAME", "Such as utf-8, utf-16 or windows-1252."},
           {"na", "TEXT", "One more spelling of a missing value. Repeats.", true},
           {"date-order", "dmy|mdy", "How to read 01/02/2024 in a --time column."}}};
}

OptionGroup column_options(Names only) {
  return with_only(
      {"Columns (COL is a name, or a number from 1; COLS is a list with commas)",
       {{"target", "COL", "What to predict. ARFF and LIBSVM files have a default."},
        {"features", "COLS", "The inputs. Default: all but ids, dates and free text.", true},
        {"drop", "COLS", "Columns that are no inputs.", true},
        {"categorical", "COLS", "Numbers that stand for categories.", true},
        {"group", "COL", "Rows that share a value stay on one side of every split."},
        {"group-duplicates", "", "Rows with the same features stay on one side."},
        {"time", "COL", "No split trains on rows later than those it tests."},
        {"weight", "COL", "Weights each row in every fit and score."},
        {"fold", "COL", "Gives the outer folds."},
        {"test", "FILE", "Rows to test on, in place of outer splits."},
        {"task", "KIND", "classification or regression. Default: text, or two distinct numbers, means classes."},
        {"positive", "LABEL", "Default: 1, true, yes or the like; else the rarer class."},
        {"missing", "RULE", "impute (default), drop or error."}}},
      only);
}

OptionGroup method_options(Names only) {
  return with_only(
      {"Methods (SPEC is name:key=values, as in svm:C=0.1..100@4log; see foldwise plugin list)",
       {{"model", "SPEC", "A model; several values make a search. Repeats. Default: ridge or logistic, knn, svm, nn.",
         true},
        {"loss", "SPEC", "What is tuned on and tested. Default: squared, or zero-one."},
        {"metric", "SPEC", "A loss to report beside it. Repeats.", true},
        {"split", "SPEC",
         "The outer splits. Default: 5 x 10-fold up to 2,000 rows, 10-fold up to 50,000, then a 20% holdout."},
        {"inner", "SPEC", "The splits for tuning. Default: 5-fold."},
        {"tune-rows", "N|all", "The most rows that tuning sees."},
        {"select", "RULE", "How a setting is chosen: min (default), one-se, or a criterion such as bic."},
        {"criterion", "SPEC|all", "A criterion to set beside cross-validation. Repeats.", true},
        {"estimator", "SPEC", "Makes the intervals. Default: corrected-t, or test-set."},
        {"comparison", "SPEC",
         "Tests the differences. Default: corrected-t; for one test set mcnemar, delong or paired-t."},
        {"level", "0.95", "Of intervals and tests."},
        {"scale", "KIND", "For numeric features: standard (default), range or none."},
        {"seed", "0", "Decides every split and fit."}}},
      only);
}

OptionGroup run_options(Names only) {
  return with_only(
      {"The run",
       {{"out", "DIR",
         "Keep the report, the results and the journal here. The same command again goes on where it stopped."},
        {"json", "", "Print the result as one JSON object."},
        {"dry-run", "", "Print the plan, the number of fits and the memory; run nothing."},
        {"jobs", "N", "Threads or worker processes. Default: one a core."},
        {"executor", "KIND", "auto (default), threads, processes or mpi."},
        {"timeout", "SECONDS", "Fail any task that takes longer."},
        {"no-shortcuts", "", "Fit every setting and split from nothing."},
        {"plugin", "PATH", "A plugin, or a folder of them. Repeats.", true},
        {"cpu", "LEVEL", "baseline or x86-64-v3: which builds of the plugins to load."},
        {"config", "FILE", "Read options from lines such as: model = knn:k=5"},
        {"quiet", "", "No progress and no notes."}}},
      only);
}

ReadOptions read_options_from(const Arguments& arguments) {
  return {
      .format = arguments.text("format"),
      .header = arguments.has("header") ? std::optional(arguments.choice("header", {"yes", "no"}) == 0) : std::nullopt,
      .delimiter = arguments.text("delimiter"),
      .decimal = arguments.text("decimal"),
      .encoding = arguments.text("encoding"),
      .na = arguments.all("na"),
      .date_order = arguments.text("date-order"),
      .jobs = jobs_from(arguments)};
}

Roles roles_from(const Arguments& arguments) {
  return {.target = arguments.text("target"),
          .features = arguments.all("features"),
          .drop = arguments.all("drop"),
          .categorical = arguments.all("categorical"),
          .group = arguments.text("group"),
          .time = arguments.text("time"),
          .weight = arguments.text("weight"),
          .fold = arguments.text("fold"),
          .group_duplicates = arguments.has("group-duplicates"),
          .task = static_cast<TaskKind>(1 + arguments.choice("task", {"classification", "regression"}, -1)),
          .positive = arguments.text("positive"),
          .missing = static_cast<Missing>(arguments.choice("missing", {"impute", "drop", "error"}))};
}

StudyOptions study_options_from(const Arguments& arguments) {
  if (!(arguments.real("timeout", 1) > 0)) throw InvalidInput("--timeout must be a number of seconds above 0.");
  return {
      .models = arguments.all("model"),
      .loss = arguments.text("loss"),
      .metrics = arguments.all("metric"),
      .split = arguments.text("split"),
      .inner = arguments.text("inner"),
      .tune_rows = arguments.text("tune-rows") == "all" ? all_rows : arguments.whole("tune-rows", 0),
      .estimator = arguments.text("estimator"),
      .comparison = arguments.text("comparison"),
      .level = arguments.real("level", StudyOptions().level),
      .criteria = arguments.all("criterion"),
      .select = arguments.text("select"),
      .scale = static_cast<Scale>(arguments.choice("scale", {"standard", "range", "none"})),
      .seed = static_cast<std::uint64_t>(arguments.whole("seed", 0, 0)),
      .shortcuts = !arguments.has("no-shortcuts"),
      .dry_run = arguments.has("dry-run"),
      .details = arguments.has("out"),
      .run = {.jobs = jobs_from(arguments),
              .executor = static_cast<Executor>(arguments.choice("executor", {"auto", "threads", "processes", "mpi"})),
              .timeout = arguments.real("timeout", 0)}};
}

RegistryOptions registry_options_from(const Arguments& arguments) {
  const std::vector<std::string> plugins = arguments.all("plugin");
  return {.plugins = {plugins.begin(), plugins.end()},
          .user_plugins = true,
          .cpu = arguments.text("cpu"),
          .pin_blas = true};
}

}  // namespace foldwise::cli
