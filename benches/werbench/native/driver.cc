// The C++ binding, from vectors of std::string. See rows/bindings.py.

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <werscore.hpp>

constexpr int kPasses = 40;

int main(int argc, char **argv) {
    std::ifstream file(argc == 2 ? argv[1] : "");
    std::vector<std::string> references, hypotheses;
    for (std::string left, right; std::getline(file, left) && std::getline(file, right);) {
        references.push_back(left);
        hypotheses.push_back(right);
    }
    if (references.empty()) {
        std::cerr << "driver: give a file of pairs\n";
        return 1;
    }

    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    auto options = werscore::Options().preset(werscore::Preset::Raw);
    auto context = werscore::Context::create(options, 1).value();
    Seconds batch = Seconds::max(), single = Seconds::max();
    werscore::Counts total;
    for (int pass = 0; pass < kPasses; pass++) {
        auto start = Clock::now();
        total = context.score_batch(references, hypotheses).value();
        auto middle = Clock::now();
        std::uint64_t errors = 0;
        for (std::size_t i = 0; i < references.size(); i++) {
            errors += context.score(references[i], hypotheses[i]).value().errors();
        }
        single = std::min<Seconds>(single, Clock::now() - middle);
        batch = std::min<Seconds>(batch, middle - start);
        if (errors != total.errors()) {
            std::cerr << "driver: the batch and the single calls disagree\n";
            return 1;
        }
    }
    std::cout << batch.count() << ' ' << single.count() << ' ' << total.substitutions << ' '
              << total.deletions << ' ' << total.insertions << '\n';
}
