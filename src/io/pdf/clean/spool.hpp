#pragma once

#include "io/files.hpp"
#include "io/pdf/objects.hpp"

namespace redseal::io::pdf {

/// Keeps the data of new streams in a nameless temporary file until the PDF is written, so that memory does not grow
/// with the number of cleaned pages.
class Spool {
 public:
  /// Deflates the data, unless the stream has a filter. The spool must outlive the writing of the stream.
  void store(Object stream, ByteView data);

 private:
  File file_;
  long size_ = 0;
};

}  // namespace redseal::io::pdf
