# Gives pyrotick::pyrotick, which links statically, and pyrotick::shared where there is a shared library.
if(TARGET pyrotick::pyrotick)
  return()
endif()
get_filename_component(_pyrotick_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
string(REPLACE " " ";" _pyrotick_system "@SYSTEM@")

add_library(pyrotick::pyrotick STATIC IMPORTED)
set_target_properties(pyrotick::pyrotick PROPERTIES
  IMPORTED_LOCATION "${_pyrotick_prefix}/lib/@STATIC@"
  INTERFACE_INCLUDE_DIRECTORIES "${_pyrotick_prefix}/include"
  INTERFACE_LINK_LIBRARIES "${_pyrotick_system}")

if(NOT "@SHARED@" STREQUAL "")
  add_library(pyrotick::shared SHARED IMPORTED)
  set_target_properties(pyrotick::shared PROPERTIES
    IMPORTED_LOCATION "${_pyrotick_prefix}/lib/@SHARED@"
    INTERFACE_INCLUDE_DIRECTORIES "${_pyrotick_prefix}/include")
  if(WIN32)
    set_target_properties(pyrotick::shared PROPERTIES
      IMPORTED_LOCATION "${_pyrotick_prefix}/bin/pyrotick.dll"
      IMPORTED_IMPLIB "${_pyrotick_prefix}/lib/@SHARED@")
  endif()
endif()
unset(_pyrotick_prefix)
unset(_pyrotick_system)
