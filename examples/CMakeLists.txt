add_executable(textbook textbook.cpp)
target_link_libraries(textbook PRIVATE redseal)

# find_package/ is a project of its own. Building its source here too puts it under the same warnings and lint.
add_executable(list-seals find_package/list_seals.cpp)
target_link_libraries(list-seals PRIVATE redseal)
