#pragma once

#include <filesystem>
#include <memory>
#include <variant>

#include "io/pdf/objects.hpp"

namespace redseal::io::pdf {

/// A PDF's bytes, in a file or in memory. Outlives whatever it opens.
class Source {
 public:
  Source(std::variant<std::filesystem::path, Bytes> data, std::string password)
      : data_(std::move(data)), password_(std::move(password)) {}

  /// Each call gives objects of its own to change. Throws if the file is cut short or the password does not fit.
  std::unique_ptr<QPDF> open() const;
  void copy_to(AtomicFile& file) const;

 private:
  std::shared_ptr<InputSource> input() const;

  std::variant<std::filesystem::path, Bytes> data_;
  std::string password_;
};

/// Reads bytes in place.
std::shared_ptr<InputSource> memory_input(ByteView bytes);

/// A document without pages.
std::unique_ptr<QPDF> empty_pdf();

}  // namespace redseal::io::pdf
