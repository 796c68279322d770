cmake_minimum_required(VERSION 3.25)
project(list-seals LANGUAGES CXX)

find_package(redseal 0.1 REQUIRED)
add_executable(list-seals list_seals.cpp)
target_link_libraries(list-seals PRIVATE redseal::redseal)
