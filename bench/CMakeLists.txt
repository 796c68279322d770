find_library(OPENCV_imgcodecs_LIBRARY opencv_imgcodecs REQUIRED)
find_package(JPEG REQUIRED)

add_executable(bench-baseline baseline.cpp)
target_link_libraries(bench-baseline PRIVATE OpenCV::core OpenCV::imgproc ${OPENCV_imgcodecs_LIBRARY} Threads::Threads)

add_executable(bench-decode decode.cpp)
target_link_libraries(bench-decode PRIVATE JPEG::JPEG Threads::Threads)
