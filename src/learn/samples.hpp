#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

namespace redseal::learn {

/// Feature vectors of one length, each labelled +1 or −1.
class Samples {
 public:
  explicit Samples(std::size_t dimensions) : dimensions_(dimensions) {}

  /// `weight` scales how far this sample moves the separator.
  void add(std::span<const float> features, bool positive, float weight = 1) {
    if (features.size() != dimensions_) throw std::invalid_argument("a sample has the wrong number of features");
    features_.insert(features_.end(), features.begin(), features.end());
    labels_.push_back(positive ? 1 : -1);
    weights_.push_back(weight);
    positives_ += positive ? 1 : 0;
  }

  void append(const Samples& more) {
    for (std::size_t i = 0; i < more.size(); ++i) add(more.x(i), more.y(i) > 0, more.weight(i));
  }

  std::size_t size() const { return labels_.size(); }
  std::size_t positives() const { return positives_; }
  std::size_t dimensions() const { return dimensions_; }
  std::span<const float> x(std::size_t i) const { return {features_.data() + i * dimensions_, dimensions_}; }
  int y(std::size_t i) const { return labels_[i]; }
  float weight(std::size_t i) const { return weights_[i]; }

 private:
  std::size_t dimensions_;
  std::size_t positives_ = 0;
  std::vector<float> features_;
  std::vector<std::int8_t> labels_;
  std::vector<float> weights_;
};

}  // namespace redseal::learn
