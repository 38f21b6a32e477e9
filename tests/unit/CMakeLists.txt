warpgen_test_program(unit-support SOURCES support.c LIBRARIES warpgen_support)
