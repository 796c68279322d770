# xxHash is compiled in from its header.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(redseal_app SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

redseal_embed(redseal_app gallery_html ${CMAKE_CURRENT_LIST_DIR}/reports/gallery.html)
redseal_embed(redseal_app gallery_js ${CMAKE_CURRENT_LIST_DIR}/reports/gallery.js)
