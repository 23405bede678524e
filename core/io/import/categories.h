#pragma once

#include "core/io/formats/table.h"

namespace plml {

/// A column of text as a list of names and, for each row, which one it has.
struct Categories {
    std::vector<std::string> names;   ///< Numbers in their order, then words in theirs.
    std::vector<int> codes;           ///< -1 where the cell is missing.
    std::vector<std::string> merged;  ///< The spellings that were merged into a commoner one.
};

/// 1.0 is named 1. Unless `keep_case`, all numbers of equal value are one name, and so are words that differ
/// only in case; single letters never are. A name in `known` keeps its spelling.
Categories read_categories(const Table& table, int column, char decimal, bool keep_case,
                           const std::vector<std::string>& known = {});

}  // namespace plml
