# Beast is compiled in from its headers. A shared HTTP library would be loaded at the start of every command.
find_package(Boost REQUIRED)
target_link_libraries(redseal_app PRIVATE Boost::headers)

block()
  set(web ${CMAKE_CURRENT_LIST_DIR}/web)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${web} ${web}/*.html ${web}/*.css ${web}/*.js ${web}/*.svg)
  foreach(name ${names})
    string(MAKE_C_IDENTIFIER studio_${name} function)
    redseal_embed(redseal_app ${function} ${web}/${name})
    string(APPEND declarations "std::string_view ${function}();\n")
    string(APPEND entries "  {\"/${name}\", ${function}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/studio_files.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace redseal::embedded {
@declarations@
constexpr struct { std::string_view path; std::string_view (*content)(); } kStudioFiles[] = {
@entries@};
}
]])
  set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/assets.cpp PROPERTY INCLUDE_DIRECTORIES
                                                                    ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endblock()
