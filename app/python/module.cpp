#include "app/python/bindings.h"
#include "core/api/options.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace plml {

namespace {

/// A name, what it is declared to hold, its numbers and its levels. Numbers in two dimensions are several
/// columns.
using GivenColumn = std::tuple<std::string, std::string, py::buffer, std::vector<std::string>>;

Columns columns_from(py::ssize_t rows, const std::vector<GivenColumn>& given) {
    static const std::map<std::string, Declared> kinds{
        {"text", Declared::nothing},      {"number", Declared::number}, {"feature", Declared::feature},
        {"category", Declared::category}, {"grades", Declared::grades}, {"date", Declared::date}};
    Columns columns;
    std::vector<std::string> names;
    std::vector<ColumnSource> sources;
    for (auto [name, kind, numbers, levels] : given) {
        const py::buffer_info& buffer = columns.buffers.emplace_back(numbers.request());
        if (buffer.ndim < 1 || buffer.ndim > 2 || buffer.shape[0] != rows ||
            buffer.itemsize != sizeof(double))
            throw InputError(
                fmt::format("{} needs a value for each of the {}.", in_quotes(name), counted(rows, "row")));
        // As in a file, the spaces around a name or a text are no part of it.
        name = trimmed(name);
        for (std::string& level : levels) level = kind == "text" ? std::string(trimmed(level)) : level;
        for (py::ssize_t j = 0; j < (buffer.ndim == 2 ? buffer.shape[1] : 1); ++j) {
            names.push_back(buffer.ndim == 2 && !name.empty() ? fmt::format("{} {}", name, j + 1) : name);
            sources.push_back({.declared = kinds.at(kind),
                               .numbers = {static_cast<const char*>(buffer.ptr) + j * buffer.strides.back(),
                                           buffer.strides[0]},
                               .levels = levels,
                               .vector = buffer.ndim == 2 ? name : ""});
        }
    }
    columns.table = table_of_arrays(rows, names, std::move(sources));
    return columns;
}

void require_room(std::int64_t rows, std::int64_t columns) {
    if (columns > limits::columns)
        throw InputError(
            fmt::format("The table has more than the limit of {} columns.", grouped(limits::columns)));
    require_memory(16 * static_cast<double>(rows) * static_cast<double>(columns),
                   "Filling in the absent entries");
}

void define_module(py::module_& module) {
    module.attr("version") = PLML_VERSION;
    static const py::handle error_type =
        py::exception<InputError>(module, "PLMLError", PyExc_ValueError).release();
    // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 asks for this signature.
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const py::builtin_exception&) {
            throw;
        } catch (const std::runtime_error& error) {
            PyErr_SetString(error_type.ptr(), with_options(failure_message(error)).c_str());
        }
    });
    py::class_<Matrix>(module, "Matrix", py::buffer_protocol()).def_buffer([](Matrix& matrix) {
        constexpr auto step = static_cast<Index>(sizeof(double));
        return py::buffer_info(matrix.data(), {matrix.rows(), matrix.cols()}, {step * matrix.cols(), step});
    });
    py::class_<Columns>(module, "Table").def(py::init(&columns_from));
    module.def("require_room", &require_room);
    define_projects(module);
    define_models(module);
}

}  // namespace

std::vector<std::string> message_texts(const Warnings& warnings) {
    std::vector<std::string> texts(warnings.size());
    std::ranges::transform(warnings, texts.begin(), with_options);
    return texts;
}

// In place of core/tables/formats.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
Table read_table(std::string /*bytes*/, const FormatOptions& /*options*/, const Control& /*control*/) {
    throw InputError("This is no project. Read a table into a data frame first.");
}

}  // namespace plml

PYBIND11_MODULE(_core, module) {
    plml::define_module(module);
}
