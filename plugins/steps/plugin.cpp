#include <foldwise/step.hpp>

#include "calendar.hpp"
#include "log_target.hpp"
#include "pca/pca.hpp"
#include "robust.hpp"
#include "select.hpp"
#include "target_encode.hpp"
#include "text/text.hpp"

FOLDWISE_PLUGIN(foldwise::steps::Pca, foldwise::steps::Select, foldwise::steps::TargetEncode, foldwise::steps::Robust,
                foldwise::steps::Text, foldwise::steps::Calendar, foldwise::steps::LogTarget)
