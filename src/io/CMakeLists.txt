pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libjpeg spng libisal lcms2 libexif)
target_link_libraries(redseal PRIVATE PkgConfig::CODECS ${CMAKE_DL_LIBS})

# libvips takes longer to load than a page takes to process, so it is loaded on first use and not linked.
pkg_check_modules(VIPS REQUIRED vips)
target_include_directories(redseal SYSTEM PRIVATE ${VIPS_INCLUDE_DIRS})

include(${CMAKE_CURRENT_LIST_DIR}/pdf/CMakeLists.txt OPTIONAL)
