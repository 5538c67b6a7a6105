// Lattices and their oracle. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_LATTICE_HPP
#define WERSCORE_LATTICE_HPP

#include "werscore_context.hpp"

namespace werscore {

/// source, target and word. States may have any numbers.
using Arc = werscore_arc;

/// The path through a lattice that is nearest to a reference.
struct OraclePath {
    Counts counts;
    /// From the start to a final state, epsilons too, as indices of the lattice's arcs.
    std::vector<std::uint32_t> arcs;
};

/// An acyclic graph of word ids. It never changes, and its copies share one native lattice.
class Lattice {
  public:
    /// The paths from `start` to any of `finals`. An arc whose word is `epsilon` has no word.
    static Result<Lattice> create(const std::vector<Arc> &arcs, std::int32_t start,
                                  const std::vector<std::int32_t> &finals,
                                  std::int32_t epsilon = 0) {
        werscore_lattice *handle = nullptr;
        auto made = detail::run(werscore_lattice_new, arcs.data(), arcs.size(), start,
                                finals.data(), finals.size(), epsilon, &handle);
        if (!made) {
            return made.error();
        }
        return Lattice(handle);
    }

    std::size_t arc_count() const noexcept { return werscore_lattice_arc_count(handle_.get()); }

  private:
    friend class Context;

    explicit Lattice(werscore_lattice *handle) : handle_(handle, werscore_lattice_free) {}

    std::shared_ptr<const werscore_lattice> handle_;
};

template <class R>
Result<Counts> Context::score_lattice(const R &reference, const Lattice &lattice,
                                      const Job *job) const {
    detail::Ids ids(reference);
    if (!ids.fit()) {
        return detail::wide_id();
    }
    return detail::call<werscore_counts>(werscore_score_lattice, get(), ids.data(), ids.size(),
                                         lattice.handle_.get(), get(job));
}

template <class R>
Result<OraclePath> Context::oracle_path(const R &reference, const Lattice &lattice,
                                        const Job *job) const {
    detail::Ids ids(reference);
    if (!ids.fit()) {
        return detail::wide_id();
    }
    std::vector<std::uint32_t> room(lattice.arc_count());
    std::size_t length = 0;
    auto counts =
        detail::call<werscore_counts>(werscore_oracle_path, get(), ids.data(), ids.size(),
                                      lattice.handle_.get(), get(job), room.data(), &length);
    if (!counts) {
        return counts.error();
    }
    return OraclePath{counts.value(), {room.data(), room.data() + length}};
}

} // namespace werscore

#endif
