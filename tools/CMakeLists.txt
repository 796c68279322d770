find_package(Freetype REQUIRED)
find_path(REDSEAL_FONT_DIR opentype/noto/NotoSerifCJK-Regular.ttc PATHS /usr/share/fonts REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS generator/*.cpp)
add_library(redseal_generator STATIC ${sources})
target_include_directories(redseal_generator PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(redseal_generator PRIVATE REDSEAL_FONT_DIR="${REDSEAL_FONT_DIR}")
target_link_libraries(redseal_generator PUBLIC redseal PRIVATE Freetype::Freetype)

add_executable(redseal-generate generate.cpp)
target_link_libraries(redseal-generate PRIVATE redseal_generator redseal_app)
