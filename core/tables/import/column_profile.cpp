#include "core/tables/import/column_profile.h"

#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <unordered_set>

namespace plml {
namespace {

/// Counts the cells that are numbers under only one of the two decimal marks.
struct MarkEvidence {
    int point = 0;
    int comma = 0;
    std::string_view ambiguous;  ///< A cell such as 1,234, which reads under both.

    void see(std::string_view cell) {
        if (cell.find('.') == std::string_view::npos && cell.find(',') == std::string_view::npos) return;
        const bool with_point = cell_number(cell, '.').has_value();
        const bool with_comma = cell_number(cell, ',').has_value();
        point += with_point && !with_comma;
        comma += with_comma && !with_point;
        if (with_point && with_comma) ambiguous = cell;
    }

    char mark(char otherwise) const {
        if (point == comma) return otherwise;
        return comma > point ? ',' : '.';
    }
};

void choose_decimal_marks(const Table& table, std::optional<char> likely, TableProfile& profile) {
    if (const char mark = table.format.decimal.value_or('.'); mark != '.' && mark != ',')
        throw InputError({"The decimal mark must be point or comma.", {"decimal"}});
    std::vector<MarkEvidence> evidence(table.columns());
    const int stride = static_cast<int>(std::max<Index>(1, Index{table.rows()} * table.columns() / 100'000));
    for (int row = 0; row < table.rows() && !table.format.decimal; row += stride) {
        for (int column = 0; column < table.columns(); ++column) evidence[column].see(table.at(row, column));
    }
    MarkEvidence all;
    for (const MarkEvidence& column : evidence) {
        all.point += column.point;
        all.comma += column.comma;
        if (all.ambiguous.find(',') == std::string_view::npos && !column.ambiguous.empty())
            all.ambiguous = column.ambiguous;
    }
    const bool doubtful_comma = all.ambiguous.find(',') != std::string_view::npos;
    const char usual = doubtful_comma && table.format.separator != ',' ? ',' : '.';
    profile.decimal = table.format.decimal.value_or(all.mark(likely.value_or(usual)));
    const bool continental = table.format.separator == ';' || likely == ',';
    if (all.point == all.comma && (doubtful_comma || (continental && !all.ambiguous.empty()))) {
        profile.warnings.push_back(
            {fmt::format("The mark in {} could be for decimals or for thousands. It was read as {}; the "
                         "decimal mark can be set.",
                         in_quotes(all.ambiguous),
                         number_text(cell_number(all.ambiguous, profile.decimal).value_or(0))),
             {"decimal"}});
    }
    for (int column = 0; column < table.columns(); ++column)
        profile.columns[column].decimal = evidence[column].mark(profile.decimal);
}

double tally_cell(std::string_view cell, int row, ColumnProfile& column) {
    if (const auto value = cell_number(cell, column.decimal)) {
        ++column.numbers;
        column.whole = column.whole && (std::abs(*value) > 1e15 ||
                                        *value == static_cast<double>(static_cast<std::int64_t>(*value)));
        return *value;
    }
    if (is_missing_number(cell)) {
        ++column.missing;
    } else if (column.texts++ == 0) {
        column.first_text_row = row;
    }
    return std::nan("");
}

void parse_numbers(const Table& table, TableProfile& profile, const Control& control) {
    require_memory(8.0 * table.rows() * table.columns(), "Holding the table");
    profile.values.resize(table.rows(), table.columns());
    const std::vector<ColumnProfile> blank = profile.columns;
    std::mutex merging;
    parallel_blocks(
        table.rows(), std::max(16, 32'768 / table.columns()), control, "Reading numbers",
        [&](Index begin, Index end) {
            std::vector<ColumnProfile> part = blank;
            for (int row = static_cast<int>(begin); row < end; ++row) {
                for (int column = 0; column < table.columns(); ++column)
                    profile.values(row, column) = tally_cell(table.at(row, column), row, part[column]);
            }
            const std::scoped_lock lock(merging);
            for (int column = 0; column < table.columns(); ++column) {
                ColumnProfile& total = profile.columns[column];
                const ColumnProfile& more = part[column];
                if (more.texts > 0 && (total.texts == 0 || more.first_text_row < total.first_text_row))
                    total.first_text_row = more.first_text_row;
                total.numbers += more.numbers;
                total.missing += more.missing;
                total.texts += more.texts;
                total.whole = total.whole && more.whole;
            }
        });
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

bool is_identifier_name(std::string_view name) {
    const std::vector<std::string> words = name_words(name);
    if (words.empty()) return name == "#";
    const auto is_counted_thing = [](std::string_view word) {
        return is_among(word, {"sample", "row", "case", "record", "serial", "subject", "patient", "line",
                               "obs", "sr", "s", "user", "customer", "student", "passenger", "employee",
                               "instance", "item", "account"});
    };
    const std::string& first = words.front();
    if (is_among(words.back(), {"id", "uuid", "guid", "identifier"}) ||
        is_among(first, {"id", "idnumber", "idno", "unnamed"}))
        return true;
    if (words.size() == 1)
        return first.size() > 3 && first.ends_with("id") &&
               is_counted_thing(first.substr(0, first.size() - 2));
    return is_among(words.back(), {"number", "no", "nr", "num"}) && is_counted_thing(first);
}

/// Whole numbers that hardly ever repeat, under a name such as "code" or, if they are long, before all else
/// in a file without names.
bool looks_like_keys(const Table& table, const TableProfile& profile, int column) {
    const auto is_key_word = [](const std::string& word) {
        return is_among(word, {"id", "code", "key", "accession", "serial"});
    };
    const bool leads = column == 0 && table.format.header != true && table.columns() > 3 &&
                       (profile.values.col(0).array() >= 10'000).count() * 10 > Index{table.rows()} * 7;
    if (table.rows() < 20 || !(leads || std::ranges::any_of(name_words(table.names[column]), is_key_word)))
        return false;
    return count_distinct(table, profile, column) * Index{10} >=
           std::min<Index>(table.rows(), limits::classes) * 9;
}

/// Counting up by one in every row, or at least never repeating under a name that says what it is.
bool numbers_the_rows(const Table& table, const TableProfile& profile, int column) {
    if (table.rows() < 4 || profile.columns[column].numbers < table.rows()) return false;
    const bool named_so = (column == 0 && table.format.header == true && table.unnamed.contains(0)) ||
                          is_among(ascii_lower(table.names[column]),
                                   {"index", "idx", "row", "no", "no.", "nr", "nr.", "obs", "rownames"});
    if (named_so)
        return count_distinct(table, profile, column) >= std::min<Index>(table.rows(), limits::classes);
    if (table.columns() <= 2) return false;
    for (int row = 1; row < table.rows(); ++row) {
        if (profile.values(row, column) != profile.values(row - 1, column) + 1) return false;
    }
    return profile.values(0, column) == 0 || profile.values(0, column) == 1;
}

ColumnKind kind_of_numbers(const Table& table, const TableProfile& profile, int column) {
    if (!profile.columns[column].whole) return ColumnKind::numeric;
    if (numbers_the_rows(table, profile, column)) return ColumnKind::row_number;
    if (is_identifier_name(table.names[column]) || looks_like_keys(table, profile, column))
        return ColumnKind::identifier;
    const auto is_date_word = [](const std::string& word) {
        return is_among(word, {"date", "timestamp", "datetime"});
    };
    return std::ranges::any_of(name_words(table.names[column]), is_date_word) ? ColumnKind::date
                                                                              : ColumnKind::numeric;
}

ColumnKind kind_of_texts(const Table& table, const TableProfile& profile, int column) {
    int seen = 0;
    int dates = 0;
    int phrases = 0;
    for (int row = 0; row < table.rows() && seen < 50; ++row) {
        if (table.is_blank(row, column)) continue;
        const std::string_view cell = table.at(row, column);
        ++seen;
        dates += looks_like_date(cell);
        phrases += cell.find(' ') != std::string_view::npos;
    }
    if (dates * 2 > seen) return ColumnKind::date;
    if (is_identifier_name(table.names[column])) return ColumnKind::identifier;
    const auto is_note_word = [](const std::string& word) {
        return is_among(word, {"comment", "comments", "note", "notes", "remark", "remarks", "description"});
    };
    if (std::ranges::any_of(name_words(table.names[column]), is_note_word)) return ColumnKind::free_text;
    const int distinct = count_distinct(table, profile, column);
    int present = 0;
    for (int row = 0; row < table.rows(); ++row) present += !table.is_blank(row, column);
    if (distinct <= limits::classes && distinct <= std::max(present / 2, std::min(table.rows() - 1, 3)))
        return ColumnKind::category;
    return phrases * 2 > seen ? ColumnKind::free_text : ColumnKind::identifier;
}

ColumnKind kind_of(const Table& table, const TableProfile& profile, int column) {
    const ColumnProfile& found = profile.columns[column];
    // Words such as "none" mean "no value" only among numbers.
    if (found.numbers + found.texts == 0 && count_distinct(table, profile, column) < 2)
        return ColumnKind::empty;
    switch (table.declared(column)) {
        case Declared::category: return ColumnKind::category;
        case Declared::date: return ColumnKind::date;
        case Declared::metadata: return ColumnKind::identifier;
        case Declared::text: return kind_of_texts(table, profile, column);
        default: return (found.mostly_numbers() ? kind_of_numbers : kind_of_texts)(table, profile, column);
    }
}

}  // namespace

std::string_view kind_name(ColumnKind kind) {
    constexpr std::array names{"numbers",     "text",  "empty",    "row numbers",
                               "identifiers", "dates", "free text"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<std::string> name_words(std::string_view name) {
    std::string spaced;
    char previous = ' ';
    for (const char c : name) {
        const bool upper = c >= 'A' && c <= 'Z';
        const bool in_word = upper || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c & 0x80) != 0;
        if (upper && previous >= 'a' && previous <= 'z') spaced += ' ';
        // As in IDNumber.
        const auto is_capital = [&](std::size_t back) {
            return spaced.size() >= back && spaced[spaced.size() - back] >= 'A' &&
                   spaced[spaced.size() - back] <= 'Z';
        };
        if (c >= 'a' && c <= 'z' && is_capital(1) && is_capital(2) && is_capital(3))
            spaced.insert(spaced.end() - 1, ' ');
        spaced += in_word ? c : ' ';
        previous = c;
    }
    std::vector<std::string> words = split(ascii_lower(spaced), ' ');
    std::erase(words, "");
    return words;
}

int count_distinct(const Table& table, const TableProfile& profile, int column) {
    std::unordered_set<double> numbers;
    std::unordered_set<std::string_view> texts;
    for (int row = 0; row < table.rows() && std::ssize(numbers) + std::ssize(texts) <= limits::classes;
         ++row) {
        if (const double value = profile.values(row, column); !std::isnan(value)) {
            numbers.insert(value);
        } else if (!table.is_blank(row, column)) {
            texts.insert(table.at(row, column));
        }
    }
    return static_cast<int>(numbers.size() + texts.size());
}

TableProfile profile_table(const Table& table, const Control& control, std::optional<char> likely_decimal) {
    TableProfile profile{.columns = std::vector<ColumnProfile>(table.columns())};
    choose_decimal_marks(table, likely_decimal, profile);
    parse_numbers(table, profile, control);
    for (int column = 0; column < table.columns(); ++column) {
        control.check();
        profile.columns[column].kind = kind_of(table, profile, column);
    }
    return profile;
}

}  // namespace plml
