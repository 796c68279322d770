# One shared library fewer to load at every start.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED COMPONENTS program_options)
target_link_libraries(redseal_app PRIVATE Boost::program_options)
