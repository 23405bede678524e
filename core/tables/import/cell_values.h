#pragma once

#include <optional>
#include <string>
#include <string_view>

// What the text of one cell means.
namespace plml {

/// A number as people write it: with `decimal` as its mark, and perhaps groups of thousands, a currency sign,
/// a per cent sign, a typographic minus or an accountant's brackets.
std::optional<double> cell_number(std::string_view cell, char decimal);
bool is_any_number(std::string_view cell);

/// Empty, or one of the usual signs for "no value": NA, ?, null, #DIV/0! and their kin.
bool is_missing_number(std::string_view cell);
/// Stricter, since "None" and "-" are fair names for a class.
bool is_missing_name(std::string_view cell);
/// Those signs for "no value" that are also words, as NA is for North America.
bool may_be_a_word(std::string_view cell);

bool looks_like_date(std::string_view cell);

/// With an apostrophe in front if a spreadsheet would take the text for a formula. Numbers stay as they are.
std::string escape_formula(std::string_view text);
/// The inverse of `escape_formula`.
std::string_view unescape_formula(std::string_view cell);

}  // namespace plml
