// The one table of options. The command line, --config files, the help, the bash completion and the C API's JSON are
// all read through it, and messages mention an option by its name here (see messages.hpp).
#pragma once

#include <array>

#include "options/option.hpp"

namespace foldwise {
namespace taker::rows {

// `split` takes the options of `compare`, those about models too, so that one command line serves both.
inline constexpr Takers contests = compare | explain | split;
inline constexpr Takers on_splits = contests | tune | curve;
inline constexpr Takers on_data = on_splits | fit;
inline constexpr Takers on_files = on_data | predict | assess | inspect | plugin_check;
inline constexpr Takers fitting = on_data | simulate | c_study;
inline constexpr Takers loading = fitting | predict | assess | shatter | plugin_list | c_predict | c_registry;
inline constexpr Takers commands = ~(c_study | c_saving | c_predict | c_registry | c_details);

// The headings of the help.
inline constexpr std::string_view saving = "Saving";
inline constexpr std::string_view output = "Output";
inline constexpr std::string_view assessed = "Models (each is a column of predictions)";
inline constexpr std::string_view sizes = "Sizes";
inline constexpr std::string_view simulation =
    "The simulation (each setting is a candidate; with --inner, --select or --search, each tuned model)";
inline constexpr std::string_view question = "The question";
inline constexpr std::string_view points = "The points";
inline constexpr std::string_view new_plugin = "The plugin";
inline constexpr std::string_view checks = "The checks";
inline constexpr std::string_view columns = "Columns (COL is a name, or a number from 1; COLS is a list with commas)";
inline constexpr std::string_view methods =
    "Methods (SPEC is name:key=values, as in svm:C=0.1..100@4log; see foldwise plugin list)";
inline constexpr std::string_view run = "The run";
inline constexpr std::string_view file =
    "The file (detected from its content; it may be gzipped, or - for standard input)";

#define FOLDWISE_SETS(member) [](OptionValues& values) -> OptionField { return &values.member; }

/// Help lists the rows in this order. Two rows share a name where it means different things to different commands.
// clang-format off
inline constexpr auto table = std::to_array<Option>({
    // What belongs to one command.
    {.name = "save", .takers = fit | c_saving, .field = FOLDWISE_SETS(save),
     .section = saving, .value = "FILE", .help = "Where to keep the model, with its preprocessing."},
    {.name = "intervals", .takers = fit | c_study, .field = FOLDWISE_SETS(study.intervals),
     .section = saving, .help = "Also cross-validate, and keep what predict needs for an interval."},
    {.name = "probabilities", .takers = predict, .field = FOLDWISE_SETS(predict.probabilities),
     .section = output, .help = "Add a column p_CLASS for each class."},
    {.name = "interval", .takers = predict, .field = FOLDWISE_SETS(predict.interval),
     .section = output, .value = "LEVEL",
     .help = "Add a prediction interval at this level, such as 0.9: the columns low and high for numbers, or the "
             "column set for classes."},
    {.name = "threshold", .takers = predict, .field = FOLDWISE_SETS(predict.threshold),
     .section = output, .value = "P", .help = "Predict the positive class where its probability is above P."},
    {.name = "keep", .takers = predict, .field = FOLDWISE_SETS(predict.keep),
     .section = output, .value = "COLS", .help = "Copy these columns of DATA in front of the predictions."},
    {.name = "prediction", .takers = assess,
     .field = [](OptionValues& values) -> OptionField { return AssessedColumns{&values.assess.columns, false}; },
     .section = assessed, .value = "COL", .help = "Predicted numbers or labels. Repeats."},
    {.name = "score", .takers = assess,
     .field = [](OptionValues& values) -> OptionField { return AssessedColumns{&values.assess.columns, true}; },
     .section = assessed, .value = "COL", .help = "Scores or probabilities of the positive class. Repeats."},
    {.name = "threshold", .takers = assess, .field = FOLDWISE_SETS(assess.threshold),
     .section = assessed, .value = "0.5", .help = "A score above it means positive."},
    {.name = "sizes", .takers = curve, .field = FOLDWISE_SETS(curve.sizes),
     .section = sizes, .value = "N,N...",
     .help = "The training sizes. Default: seven, evenly spaced in the logarithm.", .least = 2},
    {.name = "rows", .takers = simulate, .field = FOLDWISE_SETS(simulate.rows),
     .section = simulation, .value = "100", .help = "The number of rows in each training set."},
    {.name = "trials", .takers = simulate, .field = FOLDWISE_SETS(simulate.trials),
     .section = simulation, .value = "200", .help = "The number of training sets."},
    {.name = "test-rows", .takers = simulate, .field = FOLDWISE_SETS(simulate.test_rows),
     .section = simulation, .value = "10000", .help = "Fresh inputs over which true risks are averaged."},
    {.name = "write", .takers = simulate, .field = FOLDWISE_SETS(write),
     .section = simulation, .value = "FILE", .help = "Save one sample as CSV, and do not run the simulation."},
    {.name = "rows", .takers = bound, .field = FOLDWISE_SETS(bound.rows),
     .section = question, .value = "N", .help = "The number of training rows."},
    {.name = "error", .takers = bound, .field = FOLDWISE_SETS(bound.error),
     .section = question, .value = "0", .help = "The error rate on those rows."},
    {.name = "epsilon", .takers = bound, .field = FOLDWISE_SETS(bound.epsilon),
     .section = question, .value = "E",
     .help = "In place of the rows: find how many bring the bound within E of the error."},
    {.name = "model", .takers = shatter, .field = FOLDWISE_SETS(study.models),
     .section = points, .value = "SPEC", .help = "The model. A labelling counts if any of its settings fits it.",
     .components = "model", .keyword = "models"},
    {.name = "dimensions", .takers = shatter, .field = FOLDWISE_SETS(shatter.dimensions),
     .section = points, .value = "2", .help = "The number of coordinates of each point."},
    {.name = "points", .takers = shatter, .field = FOLDWISE_SETS(shatter.points),
     .section = points, .value = "N", .help = "The most points to try. Default: dimensions + 3."},
    {.name = "trials", .takers = shatter, .field = FOLDWISE_SETS(shatter.trials),
     .section = points, .value = "10", .help = "Random placements of each number of points."},
    {.name = "kind", .takers = plugin_new, .field = FOLDWISE_SETS(kind),
     .section = new_plugin, .value = "KIND", .help = "The kind of its component:", .names_a_kind = true},
    {.name = "with", .takers = plugin_check, .field = FOLDWISE_SETS(with),
     .section = checks, .value = "SPEC", .help = "Try a component with this setting, and not its defaults. Repeats."},
    {.name = "data", .takers = plugin_check, .field = FOLDWISE_SETS(data),
     .section = checks, .value = "FILE", .help = "Try the components on rows of this file, and not on made-up ones."},

    // The columns. fw_run takes groups, times and weights as arrays, and its messages call them so.
    {.name = "target", .takers = on_data | assess | plugin_check, .field = FOLDWISE_SETS(roles.target),
     .section = columns, .value = "COL", .help = "What to predict. ARFF and LIBSVM files have a default.",
     .in_fw_run = "targets"},
    {.name = "features", .takers = on_data | plugin_check, .field = FOLDWISE_SETS(roles.features),
     .section = columns, .value = "COLS", .help = "The inputs. Default: all but ids, dates and free text."},
    {.name = "drop", .takers = on_data | plugin_check, .field = FOLDWISE_SETS(roles.drop),
     .section = columns, .value = "COLS", .help = "Columns to leave out of the inputs."},
    {.name = "categorical", .takers = on_data | c_study, .field = FOLDWISE_SETS(roles.categorical),
     .section = columns, .value = "COLS", .help = "Numbers that stand for categories."},
    {.name = "text", .takers = on_data, .field = FOLDWISE_SETS(roles.text),
     .section = columns, .value = "COLS", .help = "Free text, to be used through the step text."},
    {.name = "dates", .takers = on_data | c_study, .field = FOLDWISE_SETS(roles.dates),
     .section = columns, .value = "COLS", .help = "Dates, to be used through the step calendar."},
    {.name = "group", .takers = on_data | assess | plugin_check, .field = FOLDWISE_SETS(roles.group),
     .section = columns, .value = "COL", .help = "Rows that share a value stay on one side of every split.",
     .in_fw_run = "groups"},
    {.name = "group-duplicates", .takers = on_data, .field = FOLDWISE_SETS(roles.group_duplicates),
     .section = columns, .help = "Rows with the same features stay on one side."},
    {.name = "time", .takers = on_data | assess | plugin_check, .field = FOLDWISE_SETS(roles.time),
     .section = columns, .value = "COL", .help = "No split trains on rows later than those it tests.",
     .in_fw_run = "times"},
    {.name = "weight", .takers = on_data | assess, .field = FOLDWISE_SETS(roles.weight),
     .section = columns, .value = "COL", .help = "Weights each row in every fit and score.", .in_fw_run = "weights"},
    {.name = "fold", .takers = on_splits, .field = FOLDWISE_SETS(roles.fold),
     .section = columns, .value = "COL", .help = "A column that assigns each row to an outer fold."},
    {.name = "fold", .takers = assess, .field = FOLDWISE_SETS(roles.fold),
     .section = columns, .value = "COL", .help = "The split that made each prediction, if they are cross-validated."},
    {.name = "by", .takers = explain, .field = FOLDWISE_SETS(roles.by),
     .section = columns, .value = "COLS", .help = "Give the error for each level, or range, of these columns."},
    {.name = "row", .takers = assess, .field = FOLDWISE_SETS(roles.row),
     .section = columns, .value = "COL", .help = "Identifies a row that several splits predict."},
    {.name = "test", .takers = on_splits, .field = FOLDWISE_SETS(test),
     .section = columns, .value = "FILE", .help = "Rows to test on, in place of outer splits."},
    {.name = "task", .takers = on_data | assess | c_study | plugin_check, .field = FOLDWISE_SETS(roles.task),
     .section = columns, .value = "KIND",
     .help = "classification, regression or detect (default), which takes a target of text or of two distinct "
             "numbers to be classes.",
     .words = "detect|classification|regression"},
    {.name = "positive", .takers = on_data | assess | c_study | plugin_check, .field = FOLDWISE_SETS(roles.positive),
     .section = columns, .value = "LABEL",
     .help = "The positive one of two classes. Default: 1, true, yes or the like; else the rarer class."},
    {.name = "missing", .takers = on_data | assess, .field = FOLDWISE_SETS(roles.missing),
     .section = columns, .value = "RULE",
     .help = "What to do with missing feature values: impute (default), drop the row, or error.",
     .words = "impute|drop|error"},
    {.name = "names", .takers = c_study | c_predict, .field = FOLDWISE_SETS(matrix.names)},
    {.name = "words", .takers = c_predict, .field = FOLDWISE_SETS(matrix.words)},

    // The methods.
    {.name = "model", .takers = fitting, .field = FOLDWISE_SETS(study.models),
     .section = methods, .value = "SPEC",
     .help = "A model. A parameter with several values or a range is tuned. Repeats. The default of compare is "
             "ridge or logistic, knn, svm, nn, forest, boost and blend.",
     .components = "model", .keyword = "models"},
    {.name = "step", .takers = fitting, .field = FOLDWISE_SETS(study.steps),
     .section = methods, .value = "SPEC",
     .help = "A preprocessing step, fitted in every training set. Takes on=COLS and for=MODELS. Repeats.",
     .components = "step", .keyword = "steps"},
    {.name = "search", .takers = fitting, .field = FOLDWISE_SETS(study.search),
     .section = methods, .value = "SPEC",
     .help = "How settings are proposed. Default: grid, or tpe for a range such as C=0.01..100@log.",
     .components = "search"},
    {.name = "effort", .takers = fitting, .field = FOLDWISE_SETS(study.effort),
     .section = methods, .value = "LEVEL",
     .help = "How large the default searches and splits are: normal (default), quick (about a fifth of the work) or "
             "thorough (about ten times).",
     .words = "quick|normal|thorough"},
    {.name = "loss", .takers = fitting | assess, .field = FOLDWISE_SETS(study.loss),
     .section = methods, .value = "SPEC",
     .help = "The error measure for tuning and comparing. Default: squared for numbers, zero-one for classes.",
     .components = "loss"},
    {.name = "metric", .takers = contests | fit | assess | c_study, .field = FOLDWISE_SETS(study.metrics),
     .section = methods, .value = "SPEC", .help = "A further loss to report. Repeats.", .components = "loss",
     .keyword = "metrics"},
    {.name = "split", .takers = fitting & ~fit, .field = FOLDWISE_SETS(study.split),
     .section = methods, .value = "SPEC",
     .help = "The outer splits. Default: 10-fold, repeated on under 12,000 rows; above 50,000 a 20% holdout.",
     .components = "splitter"},
    {.name = "inner", .takers = fitting & ~tune, .field = FOLDWISE_SETS(study.inner),
     .section = methods, .value = "SPEC",
     .help = "The splits for tuning. Default: 5-fold, or 20% holdouts on many rows.",
     .components = "splitter"},
    {.name = "tune-rows", .takers = on_data | c_study, .field = FOLDWISE_SETS(study.tune_rows),
     .section = methods, .value = "N|all", .help = "The most rows that tuning sees.", .words = "all"},
    {.name = "select", .takers = fitting, .field = FOLDWISE_SETS(study.select),
     .section = methods, .value = "RULE",
     .help = "How a setting is chosen: min (default), one-se, or a criterion such as bic.", .words = "min|one-se",
     .components = "criterion"},
    {.name = "criterion", .takers = tune | simulate | c_study, .field = FOLDWISE_SETS(study.criteria),
     .section = methods, .value = "SPEC|all", .help = "A criterion to set beside cross-validation. Repeats.",
     .words = "all", .components = "criterion", .keyword = "criteria"},
    {.name = "estimator", .takers = (fitting & ~fit) | assess, .field = FOLDWISE_SETS(study.estimator),
     .section = methods, .value = "SPEC",
     .help = "The method for confidence intervals. Default: robust-t, or test-set for one test set.",
     .components = "estimator"},
    {.name = "comparison", .takers = contests | assess | simulate | c_study,
     .field = FOLDWISE_SETS(study.comparison),
     .section = methods, .value = "SPEC",
     .help = "Tests the differences. Default: robust-t; with --time diebold-mariano; for one test set mcnemar, "
             "delong or paired-t.",
     .components = "comparison"},
    {.name = "level", .takers = contests | assess | rank | curve | simulate | c_study,
     .field = FOLDWISE_SETS(study.level),
     .section = methods, .value = "0.95", .help = "The confidence level of intervals and tests."},
    {.name = "scale", .takers = fitting, .field = FOLDWISE_SETS(study.scale),
     .section = methods, .value = "KIND", .help = "How to scale numbers: standard (default), range or none.",
     .words = "standard|range|none"},
    {.name = "seed", .takers = fitting | assess | shatter, .field = FOLDWISE_SETS(study.seed),
     .section = methods, .value = "0", .help = "The random seed of every split and fit.", .least = 0},

    // The run.
    {.name = "out", .takers = (on_data & ~split) | simulate | assess | rank | shatter, .field = FOLDWISE_SETS(out),
     .section = run, .value = "DIR",
     .help = "Keep the report, the results and the journal here. The same command again goes on where it stopped.",
     .in_fw_run = "journal"},
    {.name = "journal", .takers = c_study, .field = FOLDWISE_SETS(study.run.journal)},
    {.name = "details", .takers = c_details, .field = FOLDWISE_SETS(study.details)},
    {.name = "json", .takers = commands & ~(predict | split | plugin_new), .field = FOLDWISE_SETS(json),
     .section = run, .help = "Print the result as one JSON object."},
    {.name = "dry-run", .takers = fitting & ~split, .field = FOLDWISE_SETS(study.dry_run),
     .section = run, .help = "Print the plan, the number of fits, the time and the memory; run nothing."},
    {.name = "jobs", .takers = fitting | on_files | shatter, .field = FOLDWISE_SETS(study.run.jobs),
     .section = run, .value = "N", .help = "How many threads or worker processes. Default: one for each core."},
    {.name = "executor", .takers = fitting | shatter, .field = FOLDWISE_SETS(study.run.executor),
     .section = run, .value = "KIND", .help = "Where fits run: auto (default), threads, processes or mpi.",
     .words = "auto|threads|processes|mpi"},
    {.name = "timeout", .takers = fitting | shatter, .field = FOLDWISE_SETS(study.run.timeout),
     .section = run, .value = "SECONDS", .help = "Fail any task that takes longer."},
    {.name = "no-shortcuts", .takers = fitting, .field = FOLDWISE_SETS(study.shortcuts),
     .section = run, .help = "Share no work between settings or splits.", .keyword = "shortcuts"},
    {.name = "plugin", .takers = loading | bound, .field = FOLDWISE_SETS(registry.plugins),
     .section = run, .value = "PATH", .help = "A plugin, or a folder of them. Repeats.", .keyword = "plugins"},
    {.name = "cpu", .takers = loading, .field = FOLDWISE_SETS(registry.cpu),
     .section = run, .value = "LEVEL", .help = "baseline, x86-64-v3 or x86-64-v4: which builds of the plugins to load.",
     .words = "baseline|x86-64-v3|x86-64-v4"},
    {.name = "pin-blas", .takers = c_study | c_predict | c_registry, .field = FOLDWISE_SETS(registry.pin_blas)},
    {.name = "user-plugins", .takers = c_registry, .field = FOLDWISE_SETS(registry.user_plugins)},
    {.name = "config", .takers = commands & ~(plugin_list | plugin_new | plugin_check), .field = FOLDWISE_SETS(config),
     .section = run, .value = "FILE", .help = "Read options from lines such as: model = knn:k=5"},
    {.name = "quiet", .takers = commands & ~plugin_new, .field = FOLDWISE_SETS(quiet),
     .section = run, .help = "No progress and no notes."},

    // The file.
    {.name = "format", .takers = on_files, .field = FOLDWISE_SETS(read.format),
     .section = file, .value = "csv|arff|libsvm", .help = "The format of the file.", .words = "csv|arff|libsvm"},
    {.name = "header", .takers = on_files, .field = FOLDWISE_SETS(read.header),
     .section = file, .value = "yes|no", .help = "Whether the first row names the columns.", .words = "yes|no"},
    {.name = "delimiter", .takers = on_files, .field = FOLDWISE_SETS(read.delimiter),
     .section = file, .value = "CHAR", .help = "What separates the cells: a character, tab, or blanks."},
    {.name = "decimal", .takers = on_files, .field = FOLDWISE_SETS(read.decimal),
     .section = file, .value = ".|,", .help = "The decimal mark."},
    {.name = "encoding", .takers = on_files, .field = FOLDWISE_SETS(read.encoding),
     .section = file, .value = "NAME", .help = "The text encoding, such as utf-8, utf-16 or windows-1252."},
    {.name = "na", .takers = on_files, .field = FOLDWISE_SETS(read.na),
     .section = file, .value = "TEXT", .help = "One more spelling of a missing value. Repeats."},
    {.name = "na-only", .takers = on_files, .field = FOLDWISE_SETS(read.na_only),
     .section = file, .help = "NA, NULL, ? and the like are values, unless --na names them."},
    {.name = "sheet", .takers = on_files, .field = FOLDWISE_SETS(read.sheet),
     .section = file, .value = "NAME", .help = "The sheet of an xlsx workbook, if several have content."},
    {.name = "date-order", .takers = on_files, .field = FOLDWISE_SETS(read.date_order),
     .section = file, .value = "dmy|mdy|ymd", .help = "How to read 01/02/24 in a column of times.",
     .words = "dmy|mdy|ymd"},
    {.name = "date-format", .takers = on_files, .field = FOLDWISE_SETS(read.date_format),
     .section = file, .value = "PATTERN", .help = "How times are written, such as MM.yyyy; or number."},
    {.name = "first-year", .takers = on_files, .field = FOLDWISE_SETS(read.first_year),
     .section = file, .value = "YEAR", .help = "The earliest year that two digits can stand for."},
});
// clang-format on

#undef FOLDWISE_SETS

}  // namespace taker::rows

inline constexpr const auto& option_table = taker::rows::table;

/// The first row of that name, or null.
constexpr const Option* find_option(std::string_view name) {
  for (const Option& option : option_table) {
    if (option.name == name) return &option;
  }
  return nullptr;
}

}  // namespace foldwise
