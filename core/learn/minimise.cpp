#include "core/learn/minimise.h"

#include <lbfgs.h>

#include <memory>

namespace plml {
namespace {

struct Minimisation {
    const Objective& objective;
    const std::function<bool(const Vector&)>& goes_on;
    Index size;
    std::exception_ptr failure;

    /// No exception may pass through the library, which is written in C.
    void guarded(const std::function<void()>& work) {
        try {
            if (!failure) work();
        } catch (...) {
            failure = std::current_exception();
        }
    }
};

}  // namespace

Vector minimise(const Objective& objective, const Vector& start, int iterations,
                const std::function<bool(const Vector&)>& goes_on) {
    // Padded, as the library's vector code asks.
    const int padded = static_cast<int>(start.size() + 15) / 16 * 16;
    const std::unique_ptr<double, void (*)(double*)> variables(lbfgs_malloc(padded), lbfgs_free);
    if (!variables) throw std::bad_alloc();
    Vector::Map(variables.get(), padded).setZero().head(start.size()) = start;

    const auto on_evaluate = [](void* self, const double* at, double* slopes, int count, double /*step*/) {
        auto& run = *static_cast<Minimisation*>(self);
        double value = 0;
        Vector::Map(slopes, count).setZero();
        run.guarded([&] {
            Vector found;
            value = run.objective(Vector::Map(at, run.size), found);
            Vector::Map(slopes, run.size) = found;
        });
        return value;
    };
    const auto on_step = [](void* self, const double* at, auto... /*figures*/) {
        auto& run = *static_cast<Minimisation*>(self);
        bool more = false;
        run.guarded([&] { more = run.goes_on(Vector::Map(at, run.size)); });
        return more ? 0 : 1;
    };
    lbfgs_parameter_t parameters;
    lbfgs_parameter_init(&parameters);
    parameters.m = 10;
    parameters.epsilon = 1e-9;
    parameters.max_iterations = iterations;
    parameters.max_linesearch = 12;
    Minimisation run{objective, goes_on, start.size(), nullptr};
    if (lbfgs(padded, variables.get(), nullptr, on_evaluate, on_step, &run, &parameters) ==
        LBFGSERR_OUTOFMEMORY)
        throw std::bad_alloc();
    if (run.failure) std::rethrow_exception(run.failure);
    return Vector::Map(variables.get(), start.size());
}

}  // namespace plml
