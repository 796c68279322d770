find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON) # Only its headers: its own rules would add link-time optimisation.
find_package(pybind11 REQUIRED)

# setup.py takes the module from here.
Python_add_library(redseal_python MODULE native.cpp)
set_target_properties(redseal_python PROPERTIES OUTPUT_NAME _native CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(redseal_python PRIVATE REDSEAL_VERSION="${PROJECT_VERSION}")
target_link_libraries(redseal_python PRIVATE redseal pybind11::headers)
target_link_options(redseal_python PRIVATE -Wl,--exclude-libs,ALL)
