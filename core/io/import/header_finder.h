#pragma once

#include "core/io/formats/table.h"

namespace plml {

struct Header {
    int record;  ///< -1 if there is none.
    int first_row;
    std::vector<std::string> names;
    /// If the header is one cell short: the column that is taken to have no name.
    std::optional<int> unnamed;
};

/// Tells titles, header and data apart, by comparing the first records with the body of the table.
Header find_header(const Table& table, int width);

}  // namespace plml
