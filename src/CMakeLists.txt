# Each folder uses only the folders listed before it.
set(library_folders learn image ink seal model extract io training)
set(program_folders batch studio cli)

add_library(redseal STATIC)
add_library(redseal::redseal ALIAS redseal)
target_include_directories(redseal PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(redseal PUBLIC cxx_std_20)
target_link_libraries(redseal PUBLIC $<BUILD_INTERFACE:$<TARGET_PROPERTY:OPENCV_ARCHIVES>>
                                     OpenCV::core OpenCV::imgproc fmt::fmt
                                     $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> TBB::tbb Threads::Threads)

# All of the program but main(), so that tests can link it.
add_library(redseal_app STATIC)
target_link_libraries(redseal_app PUBLIC redseal)
target_compile_definitions(redseal_app PRIVATE REDSEAL_VERSION="${PROJECT_VERSION}")

# A folder's CMakeLists.txt names the libraries that only it uses.
function(add_folders target)
  foreach(folder ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    target_sources(${target} PRIVATE ${sources})
    include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt OPTIONAL)
  endforeach()
endfunction()
add_folders(redseal ${library_folders})
add_folders(redseal_app ${program_folders})

# Only with these does GCC make one instruction of a minimum or a maximum, which these pixel loops are full of. They
# must not test for NaN or infinity.
file(GLOB finite_sources CONFIGURE_DEPENDS ink/*.cpp seal/*_features.cpp seal/close_up.cpp)
set_source_files_properties(${finite_sources} PROPERTIES COMPILE_OPTIONS "-ffinite-math-only;-fno-signed-zeros")

add_executable(redseal_program cli/main.cpp)
set_target_properties(redseal_program PROPERTIES OUTPUT_NAME redseal)
target_link_libraries(redseal_program PRIVATE redseal_app)
redseal_link_opencv_archives(redseal_program)
