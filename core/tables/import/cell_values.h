#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the text of one cell means, be it a value or a name.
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

bool is_utf8(std::string_view bytes);

/// The same for all spellings of a word that differ only in case, or in the width of their characters.
std::string folded_case(std::string_view text);

/// The lower-case words of a name, split at spaces, punctuation and changes of case.
std::vector<std::string> name_words(std::string_view name);

/// Whether a column's name says that it holds the classes.
bool is_label_name(std::string_view name);

/// Whether one of the words of a name is among these, which stand between spaces.
bool has_word(std::string_view name, std::string_view words);

}  // namespace plml
