#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "io/document.hpp"

namespace redseal::test {

/// Spells out a PDF. Its pages measure 144 by 96 points, and all share one list of resources.
class TestPdf {
 public:
  /// These return a reference, such as "7 0 R".
  std::string object(const std::string& text);
  std::string stream(const std::string& entries, const std::string& data);
  /// Grey, BGR or BGRA, as plain samples.
  std::string image(const cv::Mat& pixels, const std::string& entries = "");
  std::string jpeg(const io::Bytes& file, cv::Size size, const std::string& entries = "");
  std::string stencil(const cv::Mat& painted);
  std::string form(const std::string& contents, const std::string& entries = "");

  /// Lists an image or a form, and returns the operation that stretches its unit square over the page.
  std::string cover(const std::string& reference);
  /// The same, without the stretching.
  std::string draw(const std::string& reference);
  void page(const std::string& contents, const std::string& entries = "");

  io::Bytes bytes() const;
  std::unique_ptr<io::Document> open(const ReadOptions& options = {}) const {
    return io::open_document(bytes(), options);
  }

  std::string catalogue;  ///< More entries for the catalogue, and for the resources.
  std::string resources;

 private:
  std::vector<std::string> objects_;
  std::string pages_;
  std::string xobjects_;
  int page_count_ = 0;
};

enum class Cipher { rc4, aes128, aes256 };
io::Bytes encrypted(const io::Bytes& pdf, const std::string& password, Cipher cipher);
/// Every object in the file, used or not, with deflated streams unpacked. Throws if qpdf finds a fault.
std::string everything_in(const io::Bytes& pdf);

std::string samples_of(const cv::Mat& pixels);
cv::Mat noise(cv::Size size, int type = CV_8UC3);
cv::Mat pixels_of(io::Document& document, int page = 0);
double largest_difference(const cv::Mat& a, const cv::Mat& b);
/// The number of plainly red pixels.
int red_in(const cv::Mat& bgr);

}  // namespace redseal::test
