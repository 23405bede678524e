#pragma once

#include "core/data/dataset.h"
#include "core/storage/files.h"

namespace plml {

// CSV for other programs: UTF-8, a header line, numbers at full precision, and text that a spreadsheet will
// not run.

std::string csv_text(std::string_view text);
/// One row of a matrix, with an empty cell for NaN.
std::string csv_numbers(const Matrix& values, Index row);

/// The names of id columns, and one row's cells in them, each after a comma.
std::string csv_id_names(std::span<const IdColumn> columns);
std::string csv_ids(std::span<const IdColumn> columns, int row_number);
/// Those of `data` under these names, and empty ones for the names that it lacks.
std::vector<IdColumn> ids_named(const Dataset& data, const std::vector<std::string>& names);

using LineMaker = std::function<std::string(Index row)>;

void write_lines(const std::string& header, Index rows, const LineMaker& line, const Sink& sink,
                 const Control& control);

}  // namespace plml
