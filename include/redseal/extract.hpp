#pragma once

#include <cstdint>
#include <filesystem>
#include <opencv2/core.hpp>
#include <span>
#include <string>
#include <vector>

#include "redseal/error.hpp"
#include "redseal/model.hpp"
#include "redseal/options.hpp"
#include "redseal/seal.hpp"

// Any number of threads may call these at once, with one model. Bad input throws Error.

namespace redseal {

/// The seals in an image of 8 or 16 bits: grey, BGR, or BGRA, which is laid on white.
PageResult extract(const cv::Mat& image, const Model& model = Model::builtin(), const ExtractOptions& options = {});

/// The seals on each page of an image file or a PDF.
std::vector<PageResult> extract(const std::filesystem::path& file, const Model& model = Model::builtin(),
                                const ExtractOptions& options = {}, const ReadOptions& read = {});
/// The same from the content of such a file.
std::vector<PageResult> extract(std::span<const std::uint8_t> bytes, const Model& model = Model::builtin(),
                                const ExtractOptions& options = {}, const ReadOptions& read = {});

/// A copy of the image, of the same type, without its seals.
cv::Mat clean(const cv::Mat& image, const Model& model = Model::builtin(), const ExtractOptions& options = {});

/// Each page without its seals, as upright 8-bit BGR.
std::vector<cv::Mat> clean(const std::filesystem::path& file, const Model& model = Model::builtin(),
                           const ExtractOptions& options = {}, const ReadOptions& read = {});
std::vector<cv::Mat> clean(std::span<const std::uint8_t> bytes, const Model& model = Model::builtin(),
                           const ExtractOptions& options = {}, const ReadOptions& read = {});

/// Writes the document without its seals, atomically, in the format that the extension of `output` names. It replaces
/// any file there but the input. Returns what the user should know, such as that signatures were removed.
std::vector<std::string> clean_to_file(const std::filesystem::path& input, const std::filesystem::path& output,
                                       const Model& model = Model::builtin(), const ExtractOptions& options = {},
                                       const ReadOptions& read = {});

}  // namespace redseal
