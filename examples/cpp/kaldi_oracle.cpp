// Scores each of Kaldi's CompactLattices against a reference of word ids, and prints the words of
// its best path. The totals go to standard error.
//
//     kaldi_oracle "ark:gunzip -c lat.1.gz |" "ark:sym2int.pl -f 2- words.txt text |"

#include <werscore.hpp>

#include <base/kaldi-common.h>
#include <lat/kaldi-lattice.h>
#include <util/common-utils.h>

#include <iostream>

namespace {

struct Graph {
    std::vector<werscore::Arc> arcs;
    std::int32_t start = 0;
    std::vector<std::int32_t> finals;
};

Graph read_graph(const kaldi::CompactLattice &lattice) {
    // A failed decoding leaves no states. That is scored as one path with no words.
    if (lattice.Start() == fst::kNoStateId) {
        return {{}, 0, {0}};
    }
    const auto impossible = kaldi::CompactLatticeWeight::Zero();
    Graph graph{{}, lattice.Start(), {}};
    for (std::int32_t state = 0; state < lattice.NumStates(); ++state) {
        for (fst::ArcIterator<kaldi::CompactLattice> it(lattice, state); !it.Done(); it.Next()) {
            if (it.Value().weight != impossible) {
                graph.arcs.push_back({state, it.Value().nextstate, it.Value().olabel});
            }
        }
        if (lattice.Final(state) != impossible) {
            graph.finals.push_back(state);
        }
    }
    return graph;
}

} // namespace

int main(int argc, char **argv) try {
    kaldi::ParseOptions arguments("Usage: kaldi_oracle <lattice-rspecifier> <ref-rspecifier>\n");
    arguments.Read(argc, argv);
    if (arguments.NumArgs() != 2) {
        arguments.PrintUsage();
        return 2;
    }

    auto context = werscore::Context::create().value();
    kaldi::SequentialCompactLatticeReader lattices(arguments.GetArg(1));
    kaldi::RandomAccessInt32VectorReader references(arguments.GetArg(2));
    werscore::Counts total;
    for (; !lattices.Done(); lattices.Next()) {
        if (!references.HasKey(lattices.Key())) {
            std::cerr << "no reference for " << lattices.Key() << '\n';
            return 1;
        }
        Graph graph = read_graph(lattices.Value());
        auto lattice = werscore::Lattice::create(graph.arcs, graph.start, graph.finals).value();
        auto best = context.oracle_path(references.Value(lattices.Key()), lattice).value();
        total += best.counts;
        std::cout << lattices.Key();
        for (std::uint32_t arc : best.arcs) {
            if (graph.arcs[arc].word != 0) {
                std::cout << ' ' << graph.arcs[arc].word;
            }
        }
        std::cout << '\n';
    }
    if (!lattices.Close() || !references.Close()) {
        std::cerr << "a table could not be read to its end\n";
        return 1;
    }
    std::cerr << "Oracle errors [ " << total.errors() << " / " << total.reference_length()
              << " ]\n";
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
