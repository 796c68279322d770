# xxHash is compiled in from its header.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(redseal_app SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
