cmake_minimum_required(VERSION 3.21)
project(app C)

include(example.cmake) # which the test takes from docs/installing.md
