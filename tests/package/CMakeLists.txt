cmake_minimum_required(VERSION 3.25)
project(uses_plml LANGUAGES CXX)

if(PLML_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(plml GIT_REPOSITORY ${PLML_GIT_URL} GIT_TAG ${PLML_GIT_TAG})
  FetchContent_MakeAvailable(plml)
else()
  find_package(plml REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE plml::core)
