// The end of a context: racing with calls, after a move, and what it leaves behind.

#include "check.hpp"

#include <atomic>
#include <chrono>
#include <fstream>
#include <malloc.h>
#include <optional>
#include <thread>

using namespace werscore;

namespace {

// Enough work for a batch to start the context's threads.
std::vector<std::string_view> many(std::string_view text) { return std::vector(20'000, text); }

void score_in_parallel(const Context &context) {
    CHECK(context.score_batch(many("a b c d"), many("a x c d")).value().errors() == 20'000);
}

int threads() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "Threads:";) {
    }
    int count = 0;
    CHECK(status >> count);
    return count;
}

// The kernel may count a thread for a moment after it has been joined.
void check_only_this_thread_is_left() {
    for (int tries = 0; threads() > 1; tries++) {
        CHECK(tries < 1000);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

void threads_end_with_the_last_copy() {
    std::optional<Context> first = Context::create({}, 4).value(), second = first;
    score_in_parallel(*first);
    first.reset();
    CHECK(threads() > 1);
    score_in_parallel(*second);
    second.reset();
    check_only_this_thread_is_left();
}

void the_owner_may_end_during_calls() {
    for (int round = 0; round < 5; round++) {
        std::optional<Context> owner = Context::create({}, 4).value();
        std::atomic<int> started = 0;
        std::vector<std::thread> callers(16);
        for (auto &caller : callers) {
            caller = std::thread([context = *owner, &started] {
                started++;
                score_in_parallel(context);
                for (int call = 0; call < 200; call++) {
                    CHECK(context.align("a b", "a c").value().counts == counts(1, 1, 0, 0));
                }
            });
        }
        while (started <= 3 * round) {
            std::this_thread::yield();
        }
        owner.reset();
        for (auto &caller : callers) {
            caller.join();
        }
        check_only_this_thread_is_left();
    }
}

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
void a_moved_context_gives_errors() {
    Context context = Context::create().value();
    Alignment alignment = Context(std::move(context)).align("A b", "a").value();
    CHECK(alignment.edits.at(1).reference_token.of(alignment.reference) == "b");

    CHECK(fails(context.score("a", "b"), Status::InvalidArgument));
    CHECK(fails(context.score_ids({1}, {2}), Status::InvalidArgument));
    CHECK(fails(context.align_tokens({"a"}, {"b"}), Status::InvalidArgument));
    CHECK(fails(context.score_batch({"a"}, {"b"}), Status::InvalidArgument));
    CHECK(fails(context.score_nbest("a", {"b"}), Status::InvalidArgument));
    CHECK(fails(context.normalize("a"), Status::InvalidArgument));
    CHECK(context.signature().empty() && context.config().empty());
    Context again = std::move(context);
    CHECK(fails(again.score("a", "b"), Status::InvalidArgument));
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)

// AddressSanitizer hides the heap from mallinfo2, but finds any leak itself in far fewer rounds.
template <class Work> void check_memory_is_flat(int rounds, Work work) {
#ifdef SANITIZED
    rounds /= 100;
#endif
    auto heap_after = [&](int count) {
        for (int round = 0; round < count; round++) {
            work(round);
        }
        return mallinfo2().uordblks + mallinfo2().hblkhd;
    };
    size_t warm = heap_after(rounds / 10);
    CHECK(heap_after(rounds) < warm + 100'000);
}

void memory_is_flat() {
    const Context context = Context::create().value();
    check_memory_is_flat(250'000, [&](int) {
        Job job;
        CHECK(context.score("a b", "a c", &job) && context.align("a b", "a c"));
        CHECK(context.normalize("A b") && !context.score("\xff", ""));
    });
    check_memory_is_flat(10'000, [](int round) {
        Context fresh = Context::create(Options().ignore_ids({0}), 2).value();
        CHECK(fresh.score("a", "b"));
        if (round % 500 == 0) {
            score_in_parallel(fresh);
        }
    });
    check_only_this_thread_is_left();
}

} // namespace

void test_lifetime() {
    threads_end_with_the_last_copy();
    the_owner_may_end_during_calls();
    a_moved_context_gives_errors();
    memory_is_flat();
}
