set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

  find_program(PLML_CCACHE ccache)
  if(PLML_CCACHE)
    # With these, a clone in another folder finds the same cache entries.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${PLML_CCACHE})
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
  endif()
endif()

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
# The readers compare bytes as signed, which is not the default on Arm.
add_compile_options(-fno-math-errno -fsigned-char)
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # There, every processor could fuse a multiplication with a sum, and ties between distances would depend on it.
  add_compile_options(-ffp-contract=off)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# No source uses C++ modules, and looking for them would only slow the build.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(PLML_SANITIZERS "" CACHE STRING "A list for -fsanitize, such as address,undefined")
if(PLML_SANITIZERS)
  add_compile_options(-fsanitize=${PLML_SANITIZERS} -fno-sanitize-recover=undefined -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PLML_SANITIZERS})
endif()

# The folders of core/ that need no Qt.
set(PLML_NUMERICAL_FOLDERS base data search learn embed evaluate inspect)

# Every .cpp and .h file under the given folders, so that adding one needs no edit here. A folder compiles as one
# file, since most of the time goes into the headers of Eigen and Qt.
function(plml_sources variable)
  set(patterns)
  foreach(folder IN LISTS ARGN)
    list(APPEND patterns ${folder}/*.cpp ${folder}/*.h)
  endforeach()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

function(plml_compile_by_folder)
  set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
