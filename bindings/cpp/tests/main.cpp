// Usage: test DATA_FOLDER, or test save-shard ROWS.tsv ANALYSIS.json K N OUT

#include "check.hpp"

#include <unistd.h>

int main(int argc, char **argv) {
    if (argc == 7 && std::string_view(argv[1]) == "save-shard") {
        std::ofstream out(argv[6], std::ios::binary);
        CHECK(out << save_shard(argv[2], argv[3], std::stoul(argv[4]), std::stoul(argv[5]))
                  << std::flush);
        return 0;
    }
    CHECK(argc == 2);
    const std::string data = argv[1];
    alarm(600); // A deadlock must fail, not hang.
    test_golden(data + "/golden.tsv");
    test_states(data + "/state-1");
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
