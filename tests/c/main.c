#include "check.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **arguments) {
    if (count == 7 && strcmp(arguments[1], "save-shard") == 0) {
        save_shard(arguments + 2);
        return 0;
    }
#ifndef _WIN32
    alarm(600); // A deadlock must fail, not hang.
#endif
    test_context();
    test_score();
    test_batch();
    test_decoders();
    test_align();
    test_batch_alignment();
    test_evaluation_of_ids();
    test_lattice();
    test_bad_input();
    test_threads();
    test_golden();
    test_evaluation();
    test_saved_state();
    test_stream();
    test_meeting();
    test_render();
#ifndef _WIN32
    test_files();
    test_pages();
#endif
    puts("passed");
    return 0;
}
