cmake_minimum_required(VERSION 3.25)
project(redseal VERSION 0.1.0 DESCRIPTION "Lifts red seals off scanned documents" LANGUAGES C CXX)

option(REDSEAL_TESTS "Build the tests" OFF)
option(REDSEAL_TOOLS "Build the page generator, the examples and the benchmarks" ${REDSEAL_TESTS})
option(REDSEAL_WERROR "Treat compiler warnings as errors" OFF)
option(REDSEAL_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)

if(REDSEAL_TESTS)
  # The tests use Debian's Python packages, which another python3 on the PATH would not see.
  find_program(Python_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
endif()

add_subdirectory(src)
if(REDSEAL_TOOLS OR REDSEAL_TESTS)
  add_subdirectory(tools)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()
if(REDSEAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
