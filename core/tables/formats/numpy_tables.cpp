#include "core/base/text.h"
#include "core/tables/formats/npy_array.h"
#include "core/tables/formats/readers.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

namespace plml {
namespace {

Table table_of_array(const NpyArray& array) {
    if (!array.fault().empty()) throw InputError(array.fault());
    std::vector<ColumnSource> sources;
    for (std::int64_t j = 0; j < array.width() && array.rows() > 0; ++j)
        sources.push_back(array.column(j, array.width() > 1 ? Declared::feature : Declared::number));
    const std::vector<std::string> names(sources.size());
    Table table = table_of_arrays(array.rows(), names, std::move(sources));
    table.image = array.image();
    if (table.image) table.without_labels = "This NumPy array holds images, and no labels.";
    return table;
}

struct NamedArray {
    std::string name;
    NpyArray array;

    /// "train", "test" or "validation", where its name says so.
    std::string part() const {
        const std::string lower = ascii_lower(name);
        if (has_word(name, "val valid validation dev")) return "validation";
        return lower.find("test") == std::string::npos ? "train" : "test";
    }
    /// Without the part, so that it is the same in each.
    std::string stem() const {
        std::string text = name;
        for (const std::string word : {"training", "train", "testing", "test"}) {
            if (const std::size_t at = ascii_lower(text).find(word); at != std::string::npos)
                text.erase(at, word.size());
        }
        const std::size_t first = text.find_first_not_of("_-. ");
        return first == std::string::npos ? "label"
                                          : text.substr(first, text.find_last_not_of("_-. ") + 1 - first);
    }
    bool names_labels() const { return has_word(stem(), "y ys label labels target targets class classes"); }
};

/// The widest array is the features, and each other one with as many rows is about them. `unused` gets the
/// rest.
std::optional<Table> table_of_part(const std::vector<NamedArray>& arrays, const std::string& part,
                                   std::vector<std::string>& unused) {
    std::vector<NamedArray> own;
    std::ranges::copy_if(arrays, std::back_inserter(own),
                         [&](const NamedArray& each) { return each.part() == part; });
    if (own.empty()) return std::nullopt;
    const NamedArray& features = *std::ranges::max_element(own, {}, [](const NamedArray& each) {
        return std::tuple(!each.names_labels(), each.array.width(), each.array.rows(),
                          each.array.holds_numbers());
    });
    Table table = table_of_array(features.array);
    for (const NamedArray& each : own) {
        const NpyArray& array = each.array;
        if (&each == &features) continue;
        if (array.rows() == table.rows() && !array.fault().empty() &&
            (each.names_labels() || own.size() == 2))
            throw InputError(in_quotes(each.name) + ": " + array.fault());
        if (array.rows() != table.rows() || !array.fault().empty() ||
            (array.width() > 1 && !each.names_labels() && own.size() > 2)) {
            unused.push_back(each.name);
            continue;
        }
        for (std::int64_t j = 0; j < array.width(); ++j, ++table.label_file_columns) {
            ColumnSource source = array.column(j, Declared::number);
            source.purpose = each.names_labels() && array.width() == 1 ? Purpose::label : Purpose::about;
            table.add_column(array.width() > 1 ? fmt::format("{}_{}", each.stem(), j) : each.stem(),
                             std::move(source));
        }
    }
    if (table.label_file_columns > 0) table.without_labels.clear();
    return table;
}

}  // namespace

Table read_npy(std::string bytes) {
    return table_of_array(NpyArray(std::move(bytes)));
}

Table read_npz(std::string_view zip, const std::string& part, const Control& control) {
    constexpr std::size_t most_arrays = 100;
    const std::vector<std::string> paths = zip_members(zip);
    if (std::ranges::count(paths, "format.npy") > 0 && std::ranges::count(paths, "shape.npy") > 0)
        throw InputError(
            "This is a sparse matrix of SciPy's. Save it with toarray(), or give it to the Python package.");
    if (paths.size() > most_arrays)
        throw InputError("This archive holds many arrays. Stack them into one, with a row for each case.");
    std::vector<NamedArray> arrays;
    std::vector<std::string> unused;
    for (const std::string& path : paths) {
        const std::string name = printable(path_text(path_named(path).stem()));
        if (!path.ends_with(".npy") || name.starts_with('.')) continue;
        arrays.push_back({name, NpyArray(read_zip_member(zip, path, control).value_or(""))});
        if (arrays.back().part() == "validation") unused.push_back(name);
    }
    std::optional<Table> training = table_of_part(arrays, "train", unused);
    std::optional<Table> test = table_of_part(arrays, "test", unused);
    if (!part.empty() && part != "train" && (part != "test" || !test))
        throw InputError(fmt::format("The archive has no part {}.", in_quotes(part)));
    if (part == "test" || !training) training = std::exchange(test, {});
    if (!training) throw NoTable("The archive holds no array of training rows.");
    if (test && part.empty()) training->sheets = {training->format.sheet = "train", "test"};
    if (test && test->label_file_columns > 0) training->test = std::make_shared<Table>(std::move(*test));
    if (!unused.empty())
        training->warnings.emplace_back(fmt::format("Arrays left out: {}.", listed_in_quotes(unused)));
    return std::move(*training);
}

}  // namespace plml
