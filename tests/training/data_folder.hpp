#pragma once

#include <gmock/gmock.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "redseal/error.hpp"
#include "support/temp_folder.hpp"
#include "training/dataset.hpp"

namespace redseal::training {

inline const cv::Size kPageSize(200, 100);
inline const cv::Rect kSealBox(20, 30, 41, 41);

/// 255 on a ring that fills kSealBox.
inline cv::Mat ring_mask() {
  cv::Mat mask = cv::Mat::zeros(kPageSize, CV_8UC1);
  cv::circle(mask, {40, 50}, 20, 255, cv::FILLED);
  cv::circle(mask, {40, 50}, 14, 0, cv::FILLED);
  return mask;
}

inline cv::Mat ring_picture(int type, const cv::Scalar& ground, const cv::Scalar& ring) {
  return cv::Mat(kPageSize, type, ground).setTo(ring, ring_mask());
}

inline cv::Mat sealed_page() { return ring_picture(CV_8UC3, cv::Scalar::all(255), {60, 50, 216}); }

inline std::string shape(const std::string& label, const std::string& type = "rectangle",
                         const std::string& points = "[[20, 30], [61, 71]]", const std::string& more = "") {
  return R"({"label": ")" + label + R"(", "shape_type": ")" + type + R"(", "points": )" + points + more + "}";
}

inline std::string labelme(const std::string& shapes, const std::string& more = "") {
  return R"({"shapes": [)" + shapes + "]" + more + "}";
}

inline std::vector<cv::Rect> boxes_of(const std::vector<Region>& regions) {
  std::vector<cv::Rect> boxes(regions.size());
  std::ranges::transform(regions, boxes.begin(), &Region::box);
  return boxes;
}

/// A folder of training data that a test fills.
class DataFolder : public testing::Test {
 protected:
  std::filesystem::path place(const std::string& name) const {
    std::filesystem::create_directories((folder / name).parent_path());
    return folder / name;
  }
  void put(const std::string& name, const std::string& text) const { io::write_file(place(name), text); }
  void put(const std::string& name, const cv::Mat& image) const { cv::imwrite(place(name), image); }
  void put_page(const std::string& name = "a.png") const { put(name, sealed_page()); }

  Dataset read(const std::vector<std::string>& labels = {}) const {
    return read_dataset({&folder.path(), 1}, {labels, {}});
  }

  /// Of the only annotated page.
  Labels labels(const std::vector<std::string>& chosen = {}) const {
    const Dataset dataset = read(chosen);
    EXPECT_EQ(dataset.examples.size(), 1);
    return dataset.examples.at(0).load().labels;
  }
  std::vector<cv::Rect> seals(const std::vector<std::string>& chosen = {}) const {
    return boxes_of(labels(chosen).seals);
  }

  /// Why the folder cannot be read and loaded.
  std::string refusal(const std::vector<std::string>& chosen = {}) const {
    try {
      for (const Example& example : read(chosen).examples) example.load();
    } catch (const Error& error) {
      return error.what();
    }
    return "nothing was refused";
  }

  test::TempFolder folder;
};

template <class... Pieces>
auto Mentions(const Pieces&... pieces) {
  return testing::AllOf(testing::HasSubstr(pieces)...);
}

}  // namespace redseal::training
