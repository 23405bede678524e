#pragma once

#include "core/io/formats/table.h"

namespace plml {

struct Header {
    int record;  ///< -1 if there is none.
    int first_row;
    std::vector<std::string> names;
};

/// Tells titles, header and data apart, by comparing the first records with the body of the table.
Header find_header(const Table& table, int width);

/// Whether a column's name says that it holds the classes.
bool is_label_name(std::string_view name);

}  // namespace plml
