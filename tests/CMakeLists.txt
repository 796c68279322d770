find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_library(OPENCV_imgcodecs_LIBRARY opencv_imgcodecs REQUIRED)

# One test program for each folder of src/, and one for tools/.
foreach(folder learn image ink seal model extract io training batch studio cli tools)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${folder}_tests PRIVATE REDSEAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     REDSEAL_PROGRAM="$<TARGET_FILE:redseal_program>")
  target_link_libraries(${folder}_tests PRIVATE redseal_app redseal_generator GTest::gmock GTest::gtest_main rapidcheck
                                                ${OPENCV_imgcodecs_LIBRARY})
  add_dependencies(${folder}_tests redseal_program)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endforeach()
target_sources(cli_tests PRIVATE io/pdf/test_pdf.cpp)

add_test(NAME textbook COMMAND textbook)
set_tests_properties(textbook PROPERTIES PASS_REGULAR_EXPRESSION
                                         "update 10 [^\n]*2.20510554, -1.06788728., b = -1\ndrew textbook.svg")

# These drive the built products from outside. Python and outside projects cannot load a sanitized library.
if(NOT REDSEAL_SANITIZE)
  foreach(folder browser packaging python)
    add_test(NAME ${folder} COMMAND ${Python_EXECUTABLE} -B -m pytest -p no:cacheprovider
                                    ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT REDSEAL_BUILD=${PROJECT_BINARY_DIR})
  endforeach()

  # The Python tests import what pip installs. REDSEAL_BUILD spares it a second build of the library.
  set(site ${CMAKE_CURRENT_BINARY_DIR}/site-packages)
  add_test(NAME pip COMMAND ${Python_EXECUTABLE} -m pip install --no-index --no-build-isolation --no-deps --upgrade
                            --target ${site} ${PROJECT_SOURCE_DIR})
  set_tests_properties(pip PROPERTIES FIXTURES_SETUP module RUN_SERIAL ON
                                      ENVIRONMENT REDSEAL_BUILD=${PROJECT_BINARY_DIR})
  set_tests_properties(python PROPERTIES FIXTURES_REQUIRED module ENVIRONMENT_MODIFICATION PYTHONPATH=set:${site})
endif()
