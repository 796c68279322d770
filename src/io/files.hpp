#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace redseal::io {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline std::string_view as_text(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// errno in words for the user.
std::string last_cause();
/// Throws an Error such as "cannot write a.png: the disk is full", with the cause from errno.
[[noreturn]] void fail_to(std::string_view action, const std::filesystem::path& file);

/// Renames atomically. An existing file at `to` is an error.
void move_to_free_name(const std::filesystem::path& from, const std::filesystem::path& to);

/// A regular file, open for reading. Errors name the cause but not the file.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& file);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  std::size_t size() const { return size_; }
  /// Returns how many bytes there were: fewer than asked for only at the end of the file.
  std::size_t read(std::size_t offset, std::span<std::uint8_t> into) const;
  /// The first `limit` bytes, or all.
  Bytes read(std::size_t limit) const;

 private:
  int descriptor_;
  std::size_t size_ = 0;
};

/// The file, or its first `limit` bytes. Errors name the cause but not the file.
Bytes read_file(const std::filesystem::path& file, std::size_t limit = std::numeric_limits<std::size_t>::max());

struct WriteOptions {
  bool replace = true;  ///< Otherwise an existing file is an error.
  bool sync = false;    ///< Also survives a power cut. Slow.
};

/// A file that appears whole at commit(), or not at all. Errors name the file and the cause.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path target, WriteOptions options = {});
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void append(ByteView bytes);
  void commit();

  /// For libraries that do their own writing: the temporary file beside the target.
  int descriptor() const { return descriptor_; }
  const std::filesystem::path& temporary() const { return temporary_; }

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path target_;
  std::filesystem::path temporary_;
  WriteOptions options_;
  int descriptor_ = -1;
};

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// A temporary file that nothing else can open, and that goes when it is closed.
File nameless_file();

/// Writes through an AtomicFile.
void write_file(const std::filesystem::path& file, ByteView bytes, WriteOptions options = {});
void write_file(const std::filesystem::path& file, std::string_view text, WriteOptions options = {});

/// Whether this is the name of an AtomicFile's temporary, which a killed process leaves behind.
bool is_temporary(const std::filesystem::path& file);

}  // namespace redseal::io
