# redseal_embed(<target> <function> <file>) compiles <file> into <target> as
# `std::string_view redseal::embedded::<function>()`, so the program needs no file beside it.
function(redseal_embed target function file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace redseal::embedded {
std::string_view @function@() {
  static const unsigned char bytes[] = {@bytes@0};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes - 1};
}
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
