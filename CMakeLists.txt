cmake_minimum_required(VERSION 3.25)
# C too, since VTK's package needs it to find MPI.
project(plml VERSION 3.0.0 LANGUAGES C CXX
        DESCRIPTION "See and understand Parametric Local Metric Learning")

option(PLML_BUILD_EXPLORER "Build the window, which needs Qt Widgets, QCustomPlot and VTK" ${PROJECT_IS_TOP_LEVEL})
option(PLML_BUILD_CLI "Build the plml command" ${PROJECT_IS_TOP_LEVEL})
option(PLML_BUILD_PYTHON "Build the Python package, which needs pybind11" OFF)
option(PLML_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Compiler.cmake)

# Here, because Qt's link rules must be visible to every folder that makes a program.
if(NOT SKBUILD)
  find_package(Qt6 REQUIRED COMPONENTS Core)
endif()

add_subdirectory(core)
if(PLML_BUILD_EXPLORER)
  add_subdirectory(ui)
endif()
add_subdirectory(app)
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  include(cmake/Install.cmake)
endif()
if(PLML_BUILD_TESTS AND PLML_BUILD_CLI)
  enable_testing()
  add_subdirectory(tests)
endif()
