#pragma once

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <map>
#include <opencv2/imgcodecs.hpp>
#include <string>
#include <utility>
#include <vector>

#include "batch/descriptor.hpp"
#include "generator/generator.hpp"
#include "io/files.hpp"
#include "support/temp_folder.hpp"

namespace redseal::test {

using Words = std::vector<std::string>;

inline std::string text_of(const std::filesystem::path& file) { return std::string(io::as_text(io::read_file(file))); }

/// `redseal extract` as a process. Its standard output is a pipe of 4 KB, so it cannot get far while no one reads.
class ExtractProcess {
 public:
  struct Ending {
    int status;  ///< The exit status, or minus the signal.
    std::string out;
    std::string err;
  };

  ExtractProcess(const std::filesystem::path& folder, Words words, rlim_t largest_file = RLIM_INFINITY) {
    words.insert(words.begin(), {REDSEAL_PROGRAM, "extract"});
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const batch::Descriptor out = open_pipe(out_);
    const batch::Descriptor err = open_pipe(err_);
    fcntl(out.number(), F_SETPIPE_SZ, 4096);
    id_ = fork();
    if (id_ != 0) return;
    const rlimit limit{largest_file, largest_file};
    if (largest_file != RLIM_INFINITY) setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGINT, SIG_DFL);
    dup2(out.number(), STDOUT_FILENO);
    dup2(err.number(), STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) execv(REDSEAL_PROGRAM, arguments.data());
    _exit(127);
  }
  ExtractProcess(const ExtractProcess&) = delete;
  ExtractProcess& operator=(const ExtractProcess&) = delete;
  ~ExtractProcess() {
    if (id_ > 0 && kill(id_, SIGKILL) == 0) waitpid(id_, nullptr, 0);
  }

  pid_t id() const { return id_; }
  std::string next_line() const { return read_until(out_, '\n'); }
  std::string next_message() const { return read_until(err_, '\n'); }

  Ending finish() {
    Ending ending{0, read_until(out_, '\0'), read_until(err_, '\0')};
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    ending.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return ending;
  }

 private:
  /// Returns the end for writing.
  static batch::Descriptor open_pipe(batch::Descriptor& reading) {
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
    reading = batch::Descriptor(ends[0]);
    return batch::Descriptor(ends[1]);
  }

  static std::string read_until(const batch::Descriptor& pipe, char end) {
    std::string text;
    for (char letter = 0; read(pipe.number(), &letter, 1) == 1 && letter != end;) text += letter;
    return text;
  }

  batch::Descriptor out_;
  batch::Descriptor err_;
  pid_t id_ = 0;
};

/// A working folder, and small pages to put in it.
class ExtractFixture : public testing::Test {
 protected:
  static const generator::Sheet& sealed() {
    static const generator::Sheet sheet =
        generator::render({.size = {90, 70}, .dpi = 110, .stamps = {{.centre = {50, 35}}}});
    return sheet;
  }

  static cv::Mat unsealed() { return {sealed().image.size(), CV_8UC3, cv::Scalar(215, 240, 250)}; }

  void save(const std::string& name, const cv::Mat& page = sealed().image, const std::string& as = ".jpg") const {
    io::Bytes bytes;
    cv::imencode(as, page, bytes);
    std::filesystem::create_directories((root / name).parent_path());
    io::write_file(root / name, bytes);
  }

  /// Only the second page has no seal.
  void save_three_pages(const std::string& name) const {
    ASSERT_TRUE(cv::imwrite(root / name, std::vector{sealed().image, unsealed(), sealed().image}));
  }

  ExtractProcess::Ending extract(Words words) const { return ExtractProcess(root.path(), std::move(words)).finish(); }

  /// The content of each file in and below a folder, but for the journal's folder.
  std::map<std::string, std::string> files_in(const std::string& folder) const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
      const std::string name = entry.path().lexically_relative(root / folder);
      if (entry.is_regular_file() && !name.starts_with(".redseal/")) files[name] = text_of(entry);
    }
    return files;
  }

  /// The same files without the reports.
  Words pictures_in(const std::string& folder) const {
    Words names;
    for (const auto& [name, content] : files_in(folder)) {
      if (!name.ends_with(".csv") && !name.ends_with(".html") && !name.ends_with(".jsonl")) names.push_back(name);
    }
    return names;
  }

  TempFolder root;
};

}  // namespace redseal::test
