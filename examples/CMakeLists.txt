add_executable(textbook textbook.cpp)
target_link_libraries(textbook PRIVATE redseal)
