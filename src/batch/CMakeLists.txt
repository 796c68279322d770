pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash>=0.8)
target_link_libraries(redseal_app PRIVATE PkgConfig::XXHASH)

redseal_embed(redseal_app gallery_html ${CMAKE_CURRENT_LIST_DIR}/reports/gallery.html)
redseal_embed(redseal_app gallery_js ${CMAKE_CURRENT_LIST_DIR}/reports/gallery.js)
