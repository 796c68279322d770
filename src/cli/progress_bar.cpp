#include "cli/progress_bar.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

namespace redseal::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawAfter{100};
constexpr int kBarWidth = 20;
constexpr std::size_t kUsualColumns = 80;

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualColumns;
}

}  // namespace

std::string progress_line(const Progress& progress, double seconds, std::size_t columns) {
  const auto total = static_cast<double>(progress.total);
  const auto filled = static_cast<std::size_t>(kBarWidth * progress.done / total);
  std::string line = fmt::format("[{:<{}}] {}/{} files", std::string(filled, '#'), kBarWidth,
                                 static_cast<std::size_t>(progress.done), progress.total);
  if (progress.pages_read > 0)
    line += fmt::format("  {:.1f} pages/s", static_cast<double>(progress.pages_read) / seconds);
  if (const double worked = progress.done - static_cast<double>(progress.reused); worked > 0) {
    const auto left = static_cast<long>(seconds / worked * (total - progress.done));
    line += fmt::format("  {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
  }
  return line.substr(0, columns);
}

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::update(const Progress& progress) {
  const Clock::time_point now = Clock::now();
  if (!on_terminal_ || now - drawn_ < kRedrawAfter) return;
  const double seconds = std::chrono::duration<double>(now - start_).count();
  // A line that reached the last column would wrap.
  std::fprintf(stderr, "\r%s\x1b[K", progress_line(progress, seconds, terminal_columns() - 1).c_str());
  drawn_ = now;
  showing_ = true;
}

void ProgressBar::clear() {
  if (std::exchange(showing_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace redseal::cli
