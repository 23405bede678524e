// The installed header, and nothing else, for Python. plml/classifier.py makes an estimator of it.

#include <plml/plml.h>
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <thread>

namespace plml {
namespace {

namespace py = pybind11;

/// Any array of aligned doubles comes through without a copy, whatever its order.
using Numbers = py::array_t<double, py::array::forcecast>;
using Integers = py::array_t<int, py::array::c_style | py::array::forcecast>;
using Sources = std::vector<std::pair<std::string, std::optional<std::string>>>;

MatrixView view_of(const Numbers& rows) {
    constexpr auto step = static_cast<py::ssize_t>(sizeof(double));
    if (rows.ndim() != 2 || rows.strides(0) % step != 0 || rows.strides(1) % step != 0)
        throw Error("The rows must be an aligned array of two dimensions.");
    return {rows.data(), static_cast<std::size_t>(rows.shape(0)), static_cast<std::size_t>(rows.shape(1)),
            rows.strides(0) / step, rows.strides(1) / step};
}

Numbers numbers_of(const Array& array) {
    return Numbers({array.rows, array.columns}, array.values.data());
}

Integers integers_of(const std::vector<int>& values) {
    return Integers(static_cast<py::ssize_t>(values.size()), values.data());
}

/// Runs `work` on what is given and a Monitor, without the GIL. Python hears a signal only on the thread that
/// called, which takes part in all work.
template <class Work, class... Given>
auto interruptibly(int threads, const Work& work, const Given&... given) {
    using Clock = std::chrono::steady_clock;
    std::atomic<bool> interrupted = false;
    Clock::time_point last_look = Clock::now();
    const auto should_stop = [&, caller = std::this_thread::get_id()] {
        if (!interrupted && std::this_thread::get_id() == caller &&
            Clock::now() - last_look > std::chrono::milliseconds(50)) {
            const py::gil_scoped_acquire held;
            interrupted = PyErr_CheckSignals() != 0;
            last_look = Clock::now();
        }
        return interrupted.load();
    };
    try {
        const py::gil_scoped_release released;
        auto result = std::invoke(work, given..., Monitor{should_stop, {}, threads});
        if (!interrupted) return result;
    } catch (const Stopped&) {
        if (!interrupted) throw;
    }
    throw py::error_already_set();
}

Predictor train(const Numbers& rows, const std::vector<std::string>& classes, const Integers& labels,
                const Predictor::Options& options, const Sources& names, int threads) {
    std::vector<Predictor::Source> sources;
    for (const auto& [column, level] : names)
        sources.push_back({column, level.has_value(), level.value_or("")});
    const Predictor::Labels numbered{classes, {labels.data(), labels.data() + labels.size()}};
    return interruptibly(threads, [&, view = view_of(rows)](const Monitor& monitor) {
        return Predictor::train(view, numbered, options, sources, monitor);
    });
}

template <Array (Predictor::*Query)(const MatrixView&, const Monitor&) const>
Numbers ask(const Predictor& model, const Numbers& rows, int threads) {
    return numbers_of(interruptibly(threads, Query, model, view_of(rows)));
}

Integers predict(const Predictor& model, const Numbers& rows, int threads) {
    return integers_of(interruptibly(
        threads, [&, view = view_of(rows)](const Monitor& monitor) { return model.predict(view, monitor); }));
}

std::pair<Numbers, Integers> neighbours(const Predictor& model, const Numbers& rows, int count, int threads) {
    const auto found = interruptibly(threads, &Predictor::neighbours, model, view_of(rows), count);
    return {numbers_of(found.distances), integers_of(found.rows)};
}

Numbers embed(const Predictor& model, const Numbers& rows, int dimensions, int threads) {
    return numbers_of(interruptibly(threads, &Predictor::embed, model, view_of(rows), dimensions));
}

Sources sources(const Predictor& model) {
    Sources names;
    for (const auto& [column, is_level, level] : model.sources())
        names.emplace_back(column, is_level ? std::optional(level) : std::nullopt);
    return names;
}

void define(py::module_& module) {
    const auto without_gil = py::call_guard<py::gil_scoped_release>();
    const auto to_bytes = [](const Predictor& model) { return py::bytes(model.to_bytes()); };
    module.attr("version") = PLML_VERSION;
    py::register_exception<Error>(module, "PLMLError", PyExc_ValueError);
    py::class_<Predictor>(module, "Predictor")
        .def_static("train", &train)
        .def_static("load", &Predictor::load, without_gil)
        .def("save", &Predictor::save, without_gil)
        .def("to_bytes", to_bytes)
        .def(py::pickle(to_bytes, [](const py::bytes& bytes) { return Predictor::from_bytes(bytes); }))
        .def("predict", &predict)
        .def("probabilities", &ask<&Predictor::probabilities>)
        .def("weights_at", &ask<&Predictor::weights_at>)
        .def("metrics_at", &ask<&Predictor::metrics_at>)
        .def("neighbours", &neighbours)
        .def("embed", &embed)
        .def("basis_metrics", [](const Predictor& model) { return numbers_of(model.basis_metrics()); })
        .def("anchors", &Predictor::anchors)
        .def("classes", &Predictor::classes)
        .def("features", &Predictor::features)
        .def("sources", &sources)
        .def("settings", &Predictor::settings)
        .def("warnings", &Predictor::warnings);
}

}  // namespace
}  // namespace plml

PYBIND11_MODULE(_core, module) {
    plml::define(module);
}
