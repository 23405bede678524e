find_path(PLML_BOOST_HEADERS boost/math/distributions/students_t.hpp REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(PLML_LBFGS lbfgs REQUIRED)
find_library(PLML_UTF8PROC utf8proc REQUIRED)
find_path(PLML_UTF8PROC_HEADERS utf8proc.h REQUIRED)
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

# The numerical core, which needs no Qt.
plml_sources(sources ${PLML_NUMERICAL_FOLDERS})
add_library(plml_numerics STATIC ${sources})
target_include_directories(plml_numerics PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(plml_numerics SYSTEM PRIVATE ${PLML_BOOST_HEADERS})
target_link_libraries(plml_numerics PUBLIC Eigen3::Eigen $<IF:$<BOOL:${SKBUILD}>,fmt::fmt-header-only,fmt::fmt>
  PRIVATE TBB::tbb ${PLML_LBFGS})

# The rest of the core, which needs none either.
plml_sources(sources project live scene storage tables/import tables/export api)
list(FILTER sources EXCLUDE REGEX api/plml.cpp)
add_library(plml_internal STATIC ${sources})
target_compile_definitions(plml_internal PUBLIC PLML_VERSION="${PROJECT_VERSION}")
target_include_directories(plml_internal SYSTEM PRIVATE ${PLML_BOOST_HEADERS} ${PLML_UTF8PROC_HEADERS})
target_link_libraries(plml_internal
  PUBLIC plml_numerics nlohmann_json::nlohmann_json PRIVATE ZLIB::ZLIB ${PLML_UTF8PROC})

plml_compile_by_folder(plml_numerics plml_internal)
foreach(target IN ITEMS plml_numerics plml_internal)
  target_precompile_headers(${target} PRIVATE
    <Eigen/Core> <fmt/format.h> <algorithm> <functional> <map> <memory> <optional> <set> <span>)
endforeach()

# The hot loops, which need unrolling. A precompiled header fits only one set of flags.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.cpp *_kernels.cpp tree_search.cpp raster.cpp region_grid.cpp)
set_source_files_properties(${kernels} PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-fno-math-errno>" SKIP_PRECOMPILE_HEADERS ON)

# The Python package reads no files of tables, and so needs neither Qt nor libarchive.
if(SKBUILD)
  return()
endif()

find_package(LibArchive REQUIRED)
# Objects, since the core calls read_table, and an archive that came first would be passed over.
plml_sources(sources tables/formats)
add_library(plml_formats OBJECT ${sources})
target_link_libraries(plml_formats PUBLIC plml_internal PRIVATE Qt6::Core ZLIB::ZLIB LibArchive::LibArchive ${PLML_UTF8PROC})
target_sources(plml_formats INTERFACE $<TARGET_OBJECTS:plml_formats>)
plml_compile_by_folder(plml_formats)

if(PLML_BUILD_CLI OR PLML_BUILD_EXPLORER)
  # The session and the lessons, which the installed library has no use for.
  include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  plml_embed(${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp samples lessons)
  find_library(PLML_MD4C md4c REQUIRED)
  plml_sources(sources teach session texts interact)
  add_library(plml_session STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
  plml_compile_by_folder(plml_session)
  target_link_libraries(plml_session PUBLIC plml_internal PRIVATE ${PLML_MD4C})
endif()

# The code behind the installed header.
add_library(plml_core SHARED api/plml.cpp)
add_library(plml::core ALIAS plml_core)
set_target_properties(plml_core PROPERTIES OUTPUT_NAME plml EXPORT_NAME core SOVERSION ${PROJECT_VERSION_MAJOR}
  VERSION ${PROJECT_VERSION})
target_include_directories(plml_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(plml_core PRIVATE PLML_BUILDING_LIBRARY)
target_link_libraries(plml_core PRIVATE plml_formats)
if(LINUX)
  target_link_options(plml_core PRIVATE LINKER:--exclude-libs,ALL)
endif()
