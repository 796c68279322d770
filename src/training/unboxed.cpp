#include "training/unboxed.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "image/boxes.hpp"
#include "seal/find.hpp"

namespace redseal::training {
namespace {

constexpr double kConfident = 0.7;
constexpr std::ptrdiff_t kPagesOfAForm = 3;
/// A feeder places a sheet this well; a hand places a seal less well, and inks it differently each time.
constexpr double kSamePlace = 0.7;
constexpr double kSameLook = 0.7;

std::vector<const SealSample*> confident_unboxed(const std::vector<SealSample>& page, const SealClassifier& judge) {
  std::vector<Detection> scored;
  for (const SealSample& sample : page) {
    if (sample.label == SealSample::Label::not_seal || !judge.worth_a_close_look(sample.described.features)) continue;
    scored.push_back(sample.described.detection);
    scored.back().score = sample.label == SealSample::Label::seal ? 2 : judge.probability(sample.described.features);
  }
  std::vector<const SealSample*> confident;
  for (const Detection& best : best_of_rivals(std::move(scored))) {
    const auto sample =
        std::ranges::find(page, best.box, [](const SealSample& other) { return other.described.detection.box; });
    if (best.score >= kConfident && sample->label == SealSample::Label::unboxed) confident.push_back(&*sample);
  }
  return confident;
}

bool same_mark(const SealSample& a, const SealSample& b, const SealClassifier& judge) {
  return iou(a.described.candidate.box, b.described.candidate.box) >= kSamePlace &&
         judge.dual.kernel(judge.scale(a.described.features), judge.scale(b.described.features)) >= kSameLook;
}

}  // namespace

std::vector<std::vector<cv::Rect>> leave_out_unboxed(std::span<std::vector<SealSample>> pages,
                                                     const SealClassifier& judge) {
  std::vector<std::vector<const SealSample*>> confident(pages.size());
  tbb::parallel_for(std::size_t{0}, pages.size(),
                    [&](std::size_t page) { confident[page] = confident_unboxed(pages[page], judge); });

  std::vector<std::vector<cv::Rect>> boxes(pages.size());
  for (std::size_t page = 0; page < pages.size(); ++page) {
    for (const SealSample* sample : confident[page]) {
      const auto shows_it = [&](const std::vector<SealSample>& other) {
        return std::ranges::any_of(other, [&](const SealSample& twin) {
          return twin.label != SealSample::Label::seal && same_mark(*sample, twin, judge);
        });
      };
      if (std::ranges::count_if(pages, shows_it) < kPagesOfAForm)
        boxes[page].push_back(sample->described.detection.box);
    }
  }
  for (std::size_t page = 0; page < pages.size(); ++page) {
    std::erase_if(pages[page], [&](const SealSample& sample) {
      return sample.label == SealSample::Label::unboxed && std::ranges::any_of(boxes[page], [&](const cv::Rect& box) {
               return iou(box, sample.described.detection.box) > 0.5;
             });
    });
  }
  return boxes;
}

}  // namespace redseal::training
