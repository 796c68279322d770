# Debian's OpenCV libraries load LAPACK, OpenGL and a dozen more beneath those, which takes 3 ms of every run. So the
# program takes OpenCV's archives where they link, and main.cpp stands in for the functions of those libraries. OpenCV
# calls them only for linear algebra on large matrices and for OpenGL buffers.
include(CheckCXXSourceCompiles)

function(redseal_link_opencv_archives program)
  find_library(OPENCV_imgproc_ARCHIVE libopencv_imgproc.a)
  find_library(OPENCV_core_ARCHIVE libopencv_core.a)
  if(NOT OPENCV_imgproc_ARCHIVE OR NOT OPENCV_core_ARCHIVE)
    return()
  endif()
  set(CMAKE_REQUIRED_LIBRARIES ${OPENCV_imgproc_ARCHIVE} ${OPENCV_core_ARCHIVE} TBB::tbb z ${CMAKE_DL_LIBS})
  set(CMAKE_REQUIRED_LINK_OPTIONS cblas_cgemm cblas_dgemm cblas_sgemm cblas_zgemm glXGetCurrentContext
                                  glXGetCurrentDisplay glXGetProcAddressARB)
  foreach(routine gels geqrf gesdd gesv getrf posv potrf)
    list(APPEND CMAKE_REQUIRED_LINK_OPTIONS d${routine}_ s${routine}_)
  endforeach()
  list(TRANSFORM CMAKE_REQUIRED_LINK_OPTIONS REPLACE "(.+)" "-Wl,--defsym=\\1=redseal_absent_library")
  set(CMAKE_REQUIRED_INCLUDES ${OPENCV_INCLUDE_DIR})
  check_cxx_source_compiles([[
    #include <opencv2/imgproc.hpp>
    extern "C" void redseal_absent_library() {}
    int main() { cv::Mat image; cv::resize(image, image, {}); }
    ]] OPENCV_ARCHIVES_LINK)
  if(OPENCV_ARCHIVES_LINK)
    set_target_properties(${program} PROPERTIES OPENCV_ARCHIVES "${OPENCV_imgproc_ARCHIVE};${OPENCV_core_ARCHIVE}")
    target_link_options(${program} PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
  endif()
endfunction()
