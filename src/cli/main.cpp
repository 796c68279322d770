#include "cli/run.hpp"
#include "redseal/error.hpp"

/// See cmake/opencv_archives.cmake.
extern "C" [[noreturn]] void redseal_absent_library() {
  throw redseal::Error("OpenCV called LAPACK or OpenGL, which this program is linked without");
}

int main(int argc, char** argv) { return redseal::cli::run({argv + 1, argv + argc}); }
