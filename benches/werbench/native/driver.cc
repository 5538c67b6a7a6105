// The C++ binding, from vectors of std::string. See rows/bindings.py.

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <werscore.hpp>

namespace {

constexpr int kPasses = 40;

/// Gives the best seconds of each way. They take turns, and each must give `total`.
template <class First, class Second>
std::pair<double, double> race(const werscore::Counts &total, First first, Second second) {
    auto time = [&](auto way) {
        auto start = std::chrono::steady_clock::now();
        if (way() != total) {
            std::cerr << "driver: two ways to score disagree\n";
            std::exit(1);
        }
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    std::pair best{time(first), time(second)};
    for (int pass = 1; pass < kPasses; pass++) {
        best = {std::min(best.first, time(first)), std::min(best.second, time(second))};
    }
    return best;
}

} // namespace

int main(int argc, char **argv) {
    std::ifstream file(argc >= 2 ? argv[1] : "");
    std::vector<std::string> references, hypotheses;
    for (std::string left, right; std::getline(file, left) && std::getline(file, right);) {
        references.push_back(left);
        hypotheses.push_back(right);
    }
    if (references.empty()) {
        std::cerr << "driver: give a file of pairs\n";
        return 1;
    }

    const bool adds = argc == 3 && std::string_view(argv[2]) == "add";
    auto options =
        werscore::Options().preset(adds ? werscore::Preset::Basic : werscore::Preset::Raw);
    auto context = werscore::Context::create(options, 1).value();
    auto score_batch = [&] { return context.score_batch(references, hypotheses).value(); };
    auto score_each = [&] {
        werscore::Counts sum;
        for (std::size_t i = 0; i < references.size(); i++) {
            sum += context.score(references[i], hypotheses[i]).value();
        }
        return sum;
    };
    const werscore::Counts total = score_batch();
    if (!adds) {
        auto [batch, single] = race(total, score_batch, score_each);
        std::cout << batch << ' ' << single << ' ' << total.substitutions << ' ' << total.deletions
                  << ' ' << total.insertions << '\n';
        return 0;
    }

    std::vector<werscore::Metadata> metadata;
    for (std::size_t i = 0; i < references.size(); i++) {
        metadata.push_back({"u" + std::to_string(i),
                            {{"tenant", "tenant " + std::to_string(i % 10)}, {"model", "v1"}}});
    }
    auto add_each = [&] {
        auto analysis = werscore::Analysis().slices({"tenant", "model"}).draws(0).top(0);
        auto evaluation = werscore::Evaluation::create(context, analysis).value();
        for (std::size_t i = 0; i < references.size(); i++) {
            evaluation.add(references[i], hypotheses[i], metadata[i]).value();
        }
        return evaluation.totals().value();
    };
    auto [single, add] = race(total, score_each, add_each);
    std::cout << single << ' ' << add << ' ' << add / single << '\n';
}
