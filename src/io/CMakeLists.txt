target_link_libraries(redseal PRIVATE PkgConfig::REDSEAL_CODECS ${CMAKE_DL_LIBS})

# These are loaded on first use and not linked: libvips takes longer to load than a page takes to process.
pkg_check_modules(LOADED_CODECS REQUIRED libtiff-4>=4.5 libopenjp2>=2.5 libheif>=1.12 libwebpdemux vips>=8.12)
target_include_directories(redseal SYSTEM PRIVATE ${LOADED_CODECS_INCLUDE_DIRS})

include(${CMAKE_CURRENT_LIST_DIR}/pdf/CMakeLists.txt OPTIONAL)
