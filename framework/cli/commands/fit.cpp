#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_fit(Invocation& invocation) {
  const std::string& file = invocation.options().save;
  if (!file.empty()) require_place_for_model(file, invocation.options().out, invocation.inputs());
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset();
  FitResult result = fit(registry, data, invocation.study_options());
  if (result.model && !file.empty()) {
    result.model->save(file);
    invocation.add_closing("Saved " + file + ".");
    invocation.suggest_predict(file);
  } else if (result.model && invocation.out_folder() == nullptr) {
    result.run.notes.emplace_back("The model is not kept. To keep it, pass --save FILE.");
  }
  return invocation.deliver_study(result);
}

}  // namespace

Command fit_command() {
  return {"fit",
          "DATA",
          "Tune one model if need be, fit it on all the rows, and save it.",
          "wdbc.csv --target diagnosis --model logistic --save model.fwm",
          taker::fit,
          run_fit};
}

}  // namespace foldwise::cli
