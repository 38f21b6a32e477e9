warpgen_test_program(yaml_loop SOURCES yaml_loop.c LIBRARIES "${YAML_LIBRARY}")
target_include_directories(yaml_loop SYSTEM PRIVATE "${YAML_INCLUDE_DIR}")
