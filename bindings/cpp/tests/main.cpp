#include "check.hpp"

#include <unistd.h>

int main(int argc, char **argv) {
    CHECK(argc == 2);
    alarm(600); // A deadlock must fail, not hang.
    test_golden(argv[1]);
    test_calls();
    test_decoders();
    test_batch_alignment();
    test_evaluation();
    test_meeting();
    test_lattice();
    test_files();
    test_lifetime();
    std::puts("passed");
}
