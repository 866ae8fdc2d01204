/* The whole C contract. Start reading at abi/core.h. */
#ifndef FOLDWISE_ABI_H
#define FOLDWISE_ABI_H

#include "abi/blend.h"
#include "abi/core.h"
#include "abi/criterion.h"
#include "abi/facts.h"
#include "abi/generator.h"
#include "abi/inference.h"
#include "abi/loss.h"
#include "abi/model.h"
#include "abi/plugin.h"
#include "abi/search.h"
#include "abi/services.h"
#include "abi/shortcuts.h"
#include "abi/splitter.h"
#include "abi/standard_errors.h"
#include "abi/step.h"

#endif
