cmake_minimum_required(VERSION 3.16)
project(first C CXX)

find_package(pyrotick REQUIRED)
add_executable(first first.c)
target_link_libraries(first PRIVATE pyrotick::pyrotick)

add_executable(battle battle.c)
target_link_libraries(battle PRIVATE pyrotick::pyrotick)

add_executable(first-cpp first.cpp)
target_compile_features(first-cpp PRIVATE cxx_std_17)
target_link_libraries(first-cpp PRIVATE pyrotick::shared)
