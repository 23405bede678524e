# The page's engine, for Emscripten alone: scripts/web configures it. SOURCES holds those of the libraries in C, and
# HEADERS those of the libraries that need no building.
cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
file(STRINGS ${root}/CMakeLists.txt line REGEX "^project")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version ${line})
project(plml_web VERSION ${version} LANGUAGES C CXX)

add_compile_options(-msimd128 -fwasm-exceptions)
add_library(libraries STATIC ${SOURCES}/liblbfgs/lib/lbfgs.c ${SOURCES}/md4c/src/md4c.c ${SOURCES}/utf8proc/utf8proc.c)
target_include_directories(libraries SYSTEM PUBLIC ${SOURCES}/liblbfgs/include ${SOURCES}/md4c/src ${SOURCES}/utf8proc ${HEADERS})
target_compile_options(libraries PRIVATE -w)

include(${root}/cmake/Compiler.cmake)
include(${root}/cmake/Embed.cmake)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
plml_embed(${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp samples lessons)
# The part that does the sums is compiled for speed. The rest is compiled for size, which makes the page start sooner.
function(plml_add_part name optimisation)
  list(TRANSFORM ARGN PREPEND ${root})
  plml_sources(sources ${ARGN})
  add_library(${name} OBJECT ${sources})
  plml_compile_by_folder(${name})
  target_include_directories(${name} PRIVATE ${root})
  target_compile_options(${name} PRIVATE ${optimisation})
  target_compile_definitions(${name} PRIVATE FMT_HEADER_ONLY PLML_VERSION="${PROJECT_VERSION}")
  target_precompile_headers(${name} PRIVATE <Eigen/Geometry> <fmt/format.h> <filesystem> <map> <mutex> <set> <span>)
  target_link_libraries(${name} PRIVATE libraries)
endfunction()
list(TRANSFORM PLML_NUMERICAL_FOLDERS PREPEND core/)
plml_add_part(fast -O2 ${PLML_NUMERICAL_FOLDERS} core/live core/scene)
plml_add_part(small -Os core/project core/storage core/tables/import core/tables/export core/teach core/session
  core/texts core/interact app/web/engine)
foreach(reader IN ITEMS read_table sparse_formats npy_array numpy_tables)
  target_sources(small PRIVATE ${root}core/tables/formats/${reader}.cpp)
endforeach()
target_precompile_headers(small PRIVATE <nlohmann/json.hpp>)
add_executable(engine ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
target_link_libraries(engine PRIVATE fast small libraries)

# page/worker.ts puts its own functions in the place of these.
file(CONFIGURE OUTPUT imports.js CONTENT
  "addToLibrary({page_post() {}, page_wake() {}, page_start() {}, page_pause() {}, page_has_spoken() {},
    page_decode() {}});")
set_target_properties(engine PROPERTIES SUFFIX .mjs)
target_link_options(engine PRIVATE -msimd128 -fwasm-exceptions --no-entry -Wno-version-check --js-library=${CMAKE_CURRENT_BINARY_DIR}/imports.js
  -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_engine_create,_engine_receive,_engine_poll,_engine_run,_malloc,_free,_emscripten_stack_get_current,__emscripten_stack_restore)
