/* Guests: models of the application's own that work on its own rows.
 *
 * A model from another library, such as a scikit-learn pipeline, has its own preprocessing, and wants the caller's
 * table with its types and gaps. A model of fw_registry_add or Registry::add says so by answering `query` with this
 * table. A plugin in a file cannot be a guest.
 *
 *  - In place of features it is given one column of row numbers, by which it looks up its own data. A number n from 0
 *    on is row n of the data set's table. A number below 0 is row -1 - n of a further table: the test table, or the one
 *    given to a model to predict. In `simulate` and `shatter`, where there is no table, it is given the drawn features,
 *    unscaled.
 *  - No step applies to it. It has the same splits, weights, tuning, tests and blend as any model.
 *  - It runs on this process's threads under every executor, so it must guard against its own crashes, and keep to any
 *    timeout, by itself.
 *  - A model that holds a guest has bytes, but cannot be saved as a file, since loading a file must never run code. */
#ifndef FOLDWISE_GUEST_H
#define FOLDWISE_GUEST_H

#include <foldwise/abi/model.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MODEL_GUEST "foldwise.model.guest/1"
typedef struct fw_model_guest {
  uint64_t size;
  /* Any text that changes whenever the guest's code or data do. With a fingerprint, its successful fits are kept in the
   * journal, so that a study can be resumed. It may be NULL. */
  const char* fingerprint;
  /* Not zero if it can be explained. To measure the importance and the effect of a feature, the host then asks it to
   * predict from three columns: a row, a feature, and a second row of the same table. The guest predicts for the first
   * row with that one feature taken from the second. The feature is given as its position among the data set's
   * features, or as -1 to swap nothing. */
  int64_t takes_swaps;
} fw_model_guest;

#ifdef __cplusplus
}
#endif
#endif
