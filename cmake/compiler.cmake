if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The -fno flags let pixel loops vectorise. Without contraction, every CPU rounds our sums alike.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -fno-math-errno -fno-trapping-math -fno-semantic-interposition
                    -ffp-contract=off -fopenmp-simd)
add_link_options(-Wl,--as-needed,--gc-sections)
if(REDSEAL_WERROR)
  add_compile_options(-Werror)
endif()
if(REDSEAL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined -fno-omit-frame-pointer)
  add_compile_options(-Wno-maybe-uninitialized) # GCC's manual warns that sanitizers make it report falsely.
  add_link_options(-fsanitize=address,undefined)
endif()
