// Ranks a decoder's n-best list by its errors against the reference, from word ids.

#include <iostream>
#include <map>
#include <vector>
#include <werscore.hpp>

int main() try {
    const char *words[] = {"<eps>", "<sil>", "turn", "the", "lights", "light", "on", "off"};
    const std::vector<int> reference = {2, 3, 4, 6};
    const std::vector<std::vector<int>> nbest = {{1, 2, 3, 5, 7}, {2, 0, 3, 4, 6, 1}, {2, 4, 6}};

    auto context = werscore::Context::create(werscore::Options().ignore_ids({0, 1})).value();
    werscore::Nbest scores = context.score_nbest_ids(reference, nbest).value();

    std::multimap<std::uint64_t, std::size_t> by_errors;
    for (std::size_t i = 0; i < nbest.size(); i++) {
        by_errors.emplace(scores.each[i].errors(), i);
    }
    for (auto [errors, i] : by_errors) {
        std::cout << "WER " << 100 * scores.each[i].rate() << "%:";
        for (int id : nbest[i]) {
            std::cout << ' ' << words[id];
        }
        std::cout << (i == scores.oracle ? " (oracle)\n" : "\n");
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
