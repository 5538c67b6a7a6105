// The oracle of a lattice.

#include "check.hpp"

using namespace werscore;

void test_lattice() {
    Context context = Context::create().value();
    std::vector<Arc> arcs{{20, -3, 0}, {7, 10, 1}, {7, 10, 5}, {10, 20, 2}, {10, 20, 3}};
    Lattice lattice = Lattice::create(arcs, 7, {-3}).value();
    CHECK(lattice.arc_count() == 5);
    CHECK(context.score_lattice({1, 3, 4}, lattice).value() == counts(2, 0, 1, 0));
    OraclePath best = context.oracle_path(std::vector<long>{1, 3}, lattice).value();
    CHECK(best.counts == counts(2, 0, 0, 0) && best.arcs == std::vector<std::uint32_t>{1, 4, 0});

    Lattice other = Lattice::create(arcs, 7, {-3}, 5).value();
    CHECK(context.score_lattice({2, 0}, other).value() == counts(2, 0, 0, 0));
    CHECK(context.oracle_path({1}, Lattice::create({}, 0, {0}).value()).value().arcs.empty());

    CHECK(Lattice::create({{0, 1, 1}, {1, 1, 2}}, 0, {1}).error().item == 1);
    CHECK(fails(Lattice::create(arcs, 7, {}), Status::InvalidArgument));
    CHECK(fails(context.score_lattice(std::vector<long long>{1LL << 40}, lattice),
                Status::InvalidArgument));
    Job job;
    job.cancel();
    CHECK(fails(context.oracle_path({1}, lattice, &job), Status::Cancelled));
}
