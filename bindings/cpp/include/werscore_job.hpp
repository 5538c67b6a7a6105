// Cancelling and progress. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_JOB_HPP
#define WERSCORE_JOB_HPP

#include <werscore.h>

namespace werscore {

/// Lets another thread cancel a call or watch it. Pass it to one call at a time.
class Job {
  public:
    Job() = default;
    Job(const Job &) = delete;
    Job &operator=(const Job &) = delete;
    ~Job() { werscore_job_free(handle_); }

    /// A job stays cancelled, so this may come before the call.
    void cancel() const noexcept { werscore_job_cancel(handle_); }
    /// From 0 to 1.
    double progress() const noexcept { return werscore_job_progress(handle_); }

  private:
    friend class Context;
    werscore_job *handle_ = werscore_job_new();
};

} // namespace werscore

#endif
