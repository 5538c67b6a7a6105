// The golden cases alone. They need only standard C, and little time under an emulator.
#include "check.h"

#include <stdio.h>

int main(void) {
    test_golden();
    puts("passed");
    return 0;
}
