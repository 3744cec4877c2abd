// What the tests in C have in common. They print through board.h, so that they run on bare metal too.
#include <pyrotick.h>

#include "board.h"

enum { MOST_FAILURES = 20 };

static int failures;

static inline void note(bool holds, const char *claim) {
    if (holds || failures == MOST_FAILURES) return;
    failures++;
    board_print("failed: ");
    board_print(claim);
    board_print("\n    the last message: ");
    board_print(pyro_message());
    board_print("\n");
}

static inline bool says(const char *words) {
    for (const char *start = pyro_message(); *start; start++) {
        size_t at = 0;
        while (words[at] && words[at] == start[at]) at++;
        if (!words[at]) return true;
    }
    return false;
}

#define CHECK(claim) note(claim, #claim)
#define OK(call) note((call) == PYRO_OK, #call)
#define FAILS(status, words, call) note((call) == (status) && says(words), #call)
