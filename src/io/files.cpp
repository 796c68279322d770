#include "io/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "redseal/error.hpp"

namespace redseal::io {
namespace {

constexpr std::string_view kTemporaryPrefix = ".redseal-";
constexpr std::string_view kTemporarySuffix = ".tmp";

[[noreturn]] void fail_reading() { throw Error("cannot read the file: " + last_cause()); }

int rename_unless_taken(const char* from, const char* to) {
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
  if (errno != EINVAL) return -1;
  // NFS does not know the flag.
  return link(from, to) == 0 ? unlink(from) : -1;
}

}  // namespace

std::string last_cause() { return errno == ENOSPC ? "the disk is full" : std::generic_category().message(errno); }

void fail_to(std::string_view action, const std::filesystem::path& file) {
  const std::string cause = last_cause();
  throw Error(fmt::format("cannot {} {}: {}", action, file.string(), cause));
}

void move_to_free_name(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (rename_unless_taken(from.c_str(), to.c_str()) != 0) fail_to("write", to);
}

// Without O_NONBLOCK, opening a named pipe waits for a writer.
InputFile::InputFile(const std::filesystem::path& file)
    : descriptor_(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) fail_reading();
  struct stat status {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    throw Error(S_ISDIR(status.st_mode) ? "this is a folder, not a file" : "this is not a regular file");
  }
  size_ = status.st_size;
}

InputFile::~InputFile() { close(descriptor_); }

std::size_t InputFile::read(std::size_t offset, std::span<std::uint8_t> into) const {
  std::size_t done = 0;
  while (done < into.size() && offset + done < size_) {
    const ssize_t count = pread(descriptor_, into.data() + done, into.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail_reading();
    done += std::max<ssize_t>(count, 0);
  }
  return done;
}

Bytes InputFile::read(std::size_t limit) const {
  Bytes bytes(std::min(size_, limit));
  bytes.resize(read(0, bytes));
  return bytes;
}

Bytes read_file(const std::filesystem::path& file, std::size_t limit) { return InputFile(file).read(limit); }

AtomicFile::AtomicFile(std::filesystem::path target, WriteOptions options)
    : target_(std::move(target)), options_(options) {
  static std::atomic<unsigned> counter;
  do {
    temporary_ =
        target_.parent_path() / fmt::format("{}{}-{}{}", kTemporaryPrefix, getpid(), counter++, kTemporarySuffix);
    descriptor_ = open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) fail();
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::append(ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail();
    bytes = bytes.subspan(std::max<ssize_t>(count, 0));
  }
}

void AtomicFile::commit() {
  if (options_.sync && fsync(descriptor_) != 0) fail();
  // Network file systems report a full disk only here.
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  const auto move = options_.replace ? std::rename : rename_unless_taken;
  if (move(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void AtomicFile::fail() const { fail_to("write", target_); }

void write_file(const std::filesystem::path& file, ByteView bytes, WriteOptions options) {
  AtomicFile output(file, options);
  output.append(bytes);
  output.commit();
}

void write_file(const std::filesystem::path& file, std::string_view text, WriteOptions options) {
  write_file(file, as_bytes(text), options);
}

File nameless_file() {
  std::string name = std::filesystem::temp_directory_path() / "redseal-XXXXXX";
  File file(fdopen(mkostemp(name.data(), O_CLOEXEC), "r+"));
  if (!file) fail_to("create", name);
  unlink(name.c_str());
  return file;
}

bool is_temporary(const std::filesystem::path& file) {
  const std::string name = file.filename();
  return name.starts_with(kTemporaryPrefix) && name.ends_with(kTemporarySuffix);
}

}  // namespace redseal::io
