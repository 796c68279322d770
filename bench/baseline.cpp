// The speed yardstick: the usual OpenCV hue recipe, tuned:
// one file per core, buffers reused, grouping on a reduced mask.
// Usage: bench-baseline OUT_DIR IMAGE...
#include <malloc.h>

#include <algorithm>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <string>

#include "on_all_cores.hpp"

namespace {

void extract(const std::string& path, const std::string& prefix) {
  thread_local cv::Mat hsv, low, high, mask, small, labels, stats, centres;
  const cv::Mat page = cv::imread(path);
  CV_Assert(!page.empty());
  cv::cvtColor(page, hsv, cv::COLOR_BGR2HSV);
  cv::inRange(hsv, cv::Scalar(0, 43, 46), cv::Scalar(10, 255, 255), low);
  cv::inRange(hsv, cv::Scalar(156, 43, 46), cv::Scalar(180, 255, 255), high);
  cv::bitwise_or(low, high, mask);

  const double scale = 1024.0 / std::max(page.cols, page.rows);
  cv::resize(mask, small, {}, scale, scale, cv::INTER_LINEAR);
  cv::morphologyEx(small > 64, small, cv::MORPH_CLOSE, cv::Mat::ones(3, 3, CV_8U));
  const int count = cv::connectedComponentsWithStats(small, labels, stats, centres);
  for (int i = 1; i < count; ++i) {
    const int* blob = stats.ptr<int>(i);
    if (std::min(blob[2], blob[3]) < 110 || std::max(blob[2], blob[3]) > 2 * std::min(blob[2], blob[3])) continue;
    const cv::Rect box = cv::Rect(cv::Rect2d(blob[0] / scale, blob[1] / scale, blob[2] / scale, blob[3] / scale)) &
                         cv::Rect({}, page.size());
    cv::Mat colour, cutout = cv::Mat::zeros(box.size(), CV_8UC4);
    cv::cvtColor(page(box), colour, cv::COLOR_BGR2BGRA);
    colour.copyTo(cutout, mask(box));
    cv::imwrite(prefix + "-" + std::to_string(i) + ".png", cutout);
  }
}

}  // namespace

int main(int argc, char** argv) {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  if (argc > 3) cv::setNumThreads(1);
  on_all_cores(2, argc, [&](int i) { extract(argv[i], std::string(argv[1]) + "/" + std::to_string(i)); });
}
