#pragma once

#include "io/document.hpp"
#include "io/raster/raster.hpp"

namespace redseal::batch {

/// One page of a document as a document of its own, so that it can be cleaned into a format without pages.
class SinglePage final : public io::Document {
 public:
  SinglePage(io::Document& whole, int index) : whole_(whole), index_(index) {}

  io::Format format() const override { return whole_.format(); }
  int page_count() const override { return 1; }
  std::unique_ptr<Page> page(int /*index*/) override { return whole_.page(index_); }
  io::Raster raster(int /*index*/) override { return whole_.raster(index_); }

 private:
  io::Document& whole_;
  int index_;
};

}  // namespace redseal::batch
