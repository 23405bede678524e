#pragma once

#include "core/tables/import/categories.h"
#include "core/tables/import/import.h"

#include <map>

namespace plml {

/// Where a feature's values come from. A column of -1 is one that a sparse file never mentions: all 0.
struct FeatureSource {
    int column;
    const Categories* categories = nullptr;
    int level = -1;
};

/// Builds a data set from chosen columns, and says what was wrong with them.
class Assembler {
public:
    Assembler(const Table& table, TableProfile profile, const ColumnOptions& options);

    Schema& schema() { return result_.data.schema; }
    Warnings& warnings() { return result_.warnings; }
    Imported& result() { return result_; }
    const ColumnProfile& column(int index) const { return profile_.columns[index]; }

    const Categories& categories(int index, const std::vector<std::string>& known);
    void add_source(FeatureSource source);
    void read_labels(int index);
    void read_groups(int index);
    /// Under the name `name`, which for a second file is that of the first.
    void read_ids(int index, const std::string& name, bool asked_for = false);
    /// Only a first file `finds_codes`. A second has the codes of its schema.
    Imported finish(LabelNeed need, bool finds_codes = false);

private:
    double value(int row, const FeatureSource& source) const;
    /// Narrows the profile's matrix in place where it can, since a second copy of a large table may not fit.
    Matrix take_values();
    void blank_missing_values();
    void warn_of_dropped_words(int index);
    void skip_rows(std::string_view reason, const std::function<bool(int)>& test);
    void keep_remaining_rows();
    void warn_of_unreadable_cells();
    void warn_of_missing_cells();

    const Table& table_;
    TableProfile profile_;
    const ColumnOptions& options_;
    std::map<int, Categories> categories_;
    std::vector<FeatureSource> sources_;
    std::vector<IdColumn> ids_;
    Rows table_rows_;  ///< For each row of the result.
    std::vector<bool> skipped_;
    Imported result_;
};

}  // namespace plml
