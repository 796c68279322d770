#pragma once

#include <cstddef>
#include <cstdint>

namespace redseal {

/// Primal keeps a weight for each feature. Dual keeps a coefficient for each sample, and allows kernels.
enum class Form { primal, dual };

enum class Variant {
  plain,     ///< The last separator. Erratic when the classes overlap.
  averaged,  ///< The mean of the separators over all steps.
  margin,    ///< Also learns from points that are right but close, so it tends to the maximum margin.
};

struct LearnerOptions {
  Variant variant = Variant::averaged;
  double rate = 1;
  int epochs = 20;
  std::uint64_t seed = 1;
  bool shuffle = true;
  bool balance = true;    ///< Both classes count alike, whatever their sizes.
  int patience = 0;       ///< Stop after this many epochs without fewer errors; 0 never does.
  double margin_cap = 1;  ///< With `margin`, the most one sample may count. Lower forgives more wrong labels.
};

/// One pass over the samples, each judged when its turn came.
struct Epoch {
  double loss = 0;  ///< −Σ y(w·x + b) over the misclassified samples.
  std::size_t errors = 0;
};

}  // namespace redseal
