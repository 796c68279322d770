find_package(Boost REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
target_link_libraries(redseal PRIVATE Boost::headers pugixml::pugixml yaml-cpp)
