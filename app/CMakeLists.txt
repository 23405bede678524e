if(NOT PLML_BUILD_CLI AND NOT PLML_BUILD_EXPLORER)
  return()
endif()

find_package(CLI11 REQUIRED)
add_library(plml_console STATIC arguments.cpp console.cpp flags.cpp)
target_link_libraries(plml_console PUBLIC plml_teach PRIVATE CLI11::CLI11)

if(PLML_BUILD_CLI)
  file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
  add_executable(plml ${commands})
  target_link_libraries(plml PRIVATE plml_console)
  set_target_properties(plml PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

if(TARGET plml_ui)
  add_executable(plml-explorer explorer/explorer_main.cpp)
  target_link_libraries(plml-explorer PRIVATE plml_console plml_ui)
endif()
