find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gif REQUIRED IMPORTED_TARGET cgif imagequant)
# Components are named, because a bare find_package(VTK) demands Qt 5.
find_package(VTK 9 REQUIRED COMPONENTS
  CommonCore CommonDataModel RenderingCore RenderingOpenGL2 RenderingUI)
if(VTK_VERSION VERSION_LESS 9.4)
  find_package(VTK REQUIRED COMPONENTS glew CommonCore CommonDataModel RenderingCore RenderingOpenGL2 RenderingUI)
endif()

plml_sources(sources .)
add_library(plml_ui STATIC ${sources})
set_target_properties(plml_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
plml_compile_by_folder(plml_ui)
target_compile_definitions(plml_ui PRIVATE QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(plml_ui
  PUBLIC plml_session plml_formats Qt6::Widgets Qt6::OpenGLWidgets
  PRIVATE Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 PkgConfig::gif ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS plml_ui MODULES ${VTK_LIBRARIES})
target_precompile_headers(plml_ui PRIVATE
  <Eigen/Geometry> <QtWidgets> <fmt/format.h> <condition_variable> <span> <thread>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS ${resources}/icons/*)
qt_add_resources(plml_ui plml_resources PREFIX / BASE ${resources} FILES ${embedded})
qt_add_resources(plml_ui plml_guide PREFIX /guide BASE ${resources} FILES ${resources}/guide.md)
