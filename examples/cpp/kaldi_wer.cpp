// Reads two Kaldi tables of words with Kaldi's own readers, and prints what compute-wer would.
//
//     kaldi_wer ark:data/test/text "ark:gunzip -c hyp.txt.gz |"

#include <werscore.hpp>

#include <base/kaldi-common.h>
#include <util/common-utils.h>

#include <iomanip>
#include <iostream>

int main(int argc, char **argv) try {
    kaldi::ParseOptions arguments("Usage: kaldi_wer <ref-rspecifier> <hyp-rspecifier>\n");
    arguments.Read(argc, argv);
    if (arguments.NumArgs() != 2) {
        arguments.PrintUsage();
        return 2;
    }

    auto options = werscore::Options().convention(werscore::Convention::Kaldi);
    auto context = werscore::Context::create(options).value();
    kaldi::SequentialTokenVectorReader references(arguments.GetArg(1));
    kaldi::RandomAccessTokenVectorReader hypotheses(arguments.GetArg(2));
    werscore::Counts total;
    for (; !references.Done(); references.Next()) {
        if (!hypotheses.HasKey(references.Key())) {
            std::cerr << "no hypothesis for " << references.Key() << '\n';
            return 1;
        }
        total +=
            context.score_tokens(references.Value(), hypotheses.Value(references.Key())).value();
    }
    if (!references.Close() || !hypotheses.Close()) {
        std::cerr << "a table could not be read to its end\n";
        return 1;
    }

    std::cout << std::fixed << std::setprecision(2) << "%WER " << 100 * total.rate() << " [ "
              << total.errors() << " / " << total.reference_length() << ", " << total.insertions
              << " ins, " << total.deletions << " del, " << total.substitutions << " sub ]\n";
    std::cout << "%SER " << 100 * total.rate(werscore::Metric::Ser) << " [ "
              << total.wrong_utterances << " / " << total.utterances << " ]\n";
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
