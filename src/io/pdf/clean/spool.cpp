#include "io/pdf/clean/spool.hpp"

#include <zlib.h>

namespace redseal::io::pdf {
namespace {

constexpr int kDeflateLevel = 2;  // Higher levels take several times as long on a scan, and save little.

Bytes deflated(ByteView data) {
  uLongf size = compressBound(data.size());
  Bytes packed(size);
  if (compress2(packed.data(), &size, data.data(), data.size(), kDeflateLevel) != Z_OK) throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

void check(bool done) {
  if (!done) throw Error("cannot use a temporary file: " + last_cause());
}

}  // namespace

void Spool::store(Object stream, ByteView data) {
  Bytes packed;
  if (!has(stream, "/Filter")) {
    stream.getDict().replaceKey("/Filter", Object::newName("/FlateDecode"));
    packed = deflated(data);
    data = packed;
  }
  if (!file_) file_ = nameless_file();
  check(std::fwrite(data.data(), 1, data.size(), file_.get()) == data.size() && std::fflush(file_.get()) == 0);
  const auto provide = [file = file_.get(), offset = size_, size = data.size()](Pipeline* into) {
    Bytes stored(size);
    check(std::fseek(file, offset, SEEK_SET) == 0 && std::fread(stored.data(), 1, size, file) == size);
    into->write(stored.data(), size);
    into->finish();
  };
  stream.replaceStreamData(provide, {}, {});
  size_ += static_cast<long>(data.size());
}

}  // namespace redseal::io::pdf
