// Each solution here is right, unless its argument names one of the mistakes that it can make.
#pragma once
#include <cstring>

inline const char* chosen_mistake = "";

inline void choose_mistake(int argc, char** argv) {
    if (argc > 1) chosen_mistake = argv[1];
}

inline bool mistake(const char* name) { return !std::strcmp(name, chosen_mistake); }
