find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(LibArchive REQUIRED)

add_library(plml_test_support INTERFACE)
target_link_libraries(plml_test_support INTERFACE plml_session plml_formats Qt6::Test)
target_compile_definitions(plml_test_support INTERFACE
  PLML_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PLML_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# The system's Python, since that is the one that its packages are for.
set(pytest /usr/bin/python3 -B -m pytest -q -p no:cacheprovider)

# One program for a folder, and one CTest entry for each class in it. ARGN is what to run the program with.
function(plml_add_tests folder)
  plml_sources(sources ${folder})
  add_executable(${folder}_tests ${sources})
  set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
  plml_compile_by_folder(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE plml_test_support)
  target_precompile_headers(${folder}_tests PRIVATE <Eigen/Geometry> <QtCore> <QTest> <span>)
  # Tests spend their time in the libraries, and compile far sooner unoptimised.
  target_compile_options(${folder}_tests PRIVATE -O0)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} classes REGEX "registered<[A-Za-z0-9]+Test>")
    if(classes MATCHES "registered<([A-Za-z0-9]+)>")
      add_test(NAME ${CMAKE_MATCH_1} COMMAND ${ARGN} $<TARGET_FILE:${folder}_tests> ${CMAKE_MATCH_1})
    endif()
  endforeach()
endfunction()

plml_add_tests(core)
target_link_libraries(core_tests PRIVATE ZLIB::ZLIB LibArchive::LibArchive)
add_dependencies(core_tests plml)
target_link_libraries(core_tests PRIVATE plml::core)

option(PLML_FUZZ "Link the fuzz target with libFuzzer, which needs Clang" OFF)
add_executable(plml-fuzz fuzz/fuzz_readers.cpp)
if(PLML_FUZZ)
  target_link_options(plml-fuzz PRIVATE -fsanitize=fuzzer)
else()
  target_sources(plml-fuzz PRIVATE fuzz/replay_main.cpp)
endif()
target_link_libraries(plml-fuzz PRIVATE plml_session plml_formats ZLIB::ZLIB)
file(GLOB fuzz_inputs CONFIGURE_DEPENDS data/inputs/* data/more-inputs/* data/ml-inputs/*
  data/hard-cases/* data/fuzz/* data/*.plml data/*.xlsx)
add_test(NAME FuzzInputs COMMAND plml-fuzz ${fuzz_inputs})

add_executable(plml-random-commands random/random_commands_main.cpp)
target_link_libraries(plml-random-commands PRIVATE plml_session)
add_test(NAME RandomCommands COMMAND plml-random-commands 2000 1)

if(NOT PLML_SANITIZERS)
  foreach(way IN ITEMS installed fetched)
    add_test(NAME Package_${way}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  endforeach()
  set_tests_properties(Package_fetched PROPERTIES SKIP_RETURN_CODE 77)
endif()

if(TARGET plml_python)
  add_test(NAME Python COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/python)
  add_test(NAME Python_newest COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/with-newest-python -B -m pytest -q -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR}/python ${CMAKE_CURRENT_SOURCE_DIR}/web/test_notebook.py)
  set_tests_properties(Python Python_newest PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "PLML_PROGRAMS=${PROJECT_BINARY_DIR}/bin;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()

# scripts/portable runs this on other systems. Here it only must not rot.
add_executable(plml-portable portable/portable_main.cpp)
target_link_libraries(plml-portable PRIVATE plml_numerics nlohmann_json::nlohmann_json)
add_test(NAME Portable COMMAND plml-portable ${CMAKE_CURRENT_SOURCE_DIR}/data)

if(NOT TARGET plml_ui)
  return()
endif()

if(PLML_SANITIZERS)
  target_sources(plml_ui INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/support/keep_libraries_loaded.cpp)
endif()

set(on_display ${CMAKE_CURRENT_SOURCE_DIR}/support/on-display)
plml_add_tests(ui ${on_display})
target_link_libraries(ui_tests PRIVATE plml_ui plml::core)
target_precompile_headers(ui_tests PRIVATE <QtWidgets>)
add_dependencies(ui_tests plml plml-explorer)
add_test(NAME VolumeAtScale2 COMMAND ${on_display} env QT_SCALE_FACTOR=2 $<TARGET_FILE:ui_tests> VolumeTest
         picking_hits_the_point_that_is_drawn_there)

foreach(part IN ITEMS course playground)
  add_test(NAME Web_${part} COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/web/test_${part}.py)
  set_tests_properties(Web_${part} PROPERTIES ENVIRONMENT PLML_PROGRAMS=${PROJECT_BINARY_DIR}/bin COST 200
    SKIP_REGULAR_EXPRESSION "[0-9]+ skipped in")
endforeach()

foreach(program IN ITEMS stress bench)
  add_executable(plml-${program} ${program}/${program}_main.cpp)
  target_link_libraries(plml-${program} PRIVATE plml_test_support plml_ui)
  target_compile_options(plml-${program} PRIVATE -O0)
endforeach()
add_test(NAME Stress COMMAND ${on_display} $<TARGET_FILE:plml-stress> 400 1)
