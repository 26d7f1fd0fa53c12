// Catch2 v2 has no library with a main function; v3 does.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
