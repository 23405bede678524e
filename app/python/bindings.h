#pragma once

#include "core/api/trained_project.h"
#include "core/base/parallel.h"
#include "core/tables/import/table.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <atomic>
#include <thread>

// plml/_core.pyi says what Python gets. Arrays go both ways as buffers, so that no version of NumPy is built
// in.
namespace plml {

namespace py = pybind11;

/// At most so many threads, or all for 0, and a function that is told of progress, or None.
using Watch = std::pair<int, py::object>;

/// Runs `work` on a Control, without the GIL. Python hears a signal only on the thread that called, which
/// takes part in all work.
template <class Work>
auto watched(const Watch& watch, const Work& work) {
    std::mutex mutex;
    std::pair<std::string, double> progress;
    std::exception_ptr interruption;
    std::atomic<bool> interrupted = false;
    Stopwatch since_look;
    const auto look_up = [&] {
        std::unique_lock lock(mutex);
        auto [stage, share] = progress;
        lock.unlock();
        const py::gil_scoped_acquire held;
        try {
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            if (!watch.second.is_none()) watch.second(std::move(stage), share);
        } catch (const py::error_already_set&) {
            interruption = std::current_exception();
            interrupted = true;
        }
        since_look.lap();
    };
    const Control control{
        [&, caller = std::this_thread::get_id()] {
            if (!interrupted && std::this_thread::get_id() == caller && since_look.seconds() > 0.05)
                look_up();
            return interrupted.load();
        },
        [&](std::string_view activity, double fraction) {
            if (const std::unique_lock taken(mutex, std::try_to_lock); taken && !activity.empty())
                progress = {std::string(activity), fraction};
        }};
    std::optional<decltype(work(control))> result;
    try {
        const py::gil_scoped_release released;
        with_threads(watch.first, [&] { result.emplace(work(control)); });
    } catch (const Cancelled&) {
        if (!interrupted) throw;
    }
    if (interrupted || !result) std::rethrow_exception(interruption);
    return std::move(*result);
}

/// Columns of Python's, which stay where they are.
struct Columns {
    std::vector<py::buffer_info> buffers;
    Table table;
};

std::vector<std::string> message_texts(const Warnings& warnings);

void define_projects(py::module_& module);
void define_models(py::module_& module);
/// The map's primitives, in the values of its axes. Sizes are in pixels.
py::dict picture_of(const TrainedProject& model, const SettingTexts& options, double width, double height,
                    const Watch& watch);

}  // namespace plml
