cmake_minimum_required(VERSION 3.16)
project(snow CXX)

find_package(pyrotick REQUIRED)
find_package(glfw3 REQUIRED)
find_package(GLEW REQUIRED)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)

add_executable(snow snow.cpp)
target_compile_features(snow PRIVATE cxx_std_17)
target_link_libraries(snow PRIVATE pyrotick::pyrotick glfw GLEW::GLEW OpenGL::GL)
