#include "core/tables/import/categories.h"

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

namespace plml {
namespace {

std::optional<double> plain_number(std::string_view text) {
    const auto number = parse_number(text);
    // Longer codes would lose digits, and different ones would become the same.
    return number && std::abs(*number) < 1e15 ? number : std::nullopt;
}

/// Whether the zeros that a number's value drops may mean something, as in the codes 007 and 1.10.
bool has_telling_zeros(std::string_view text, double number) {
    if (text.size() < 2 || text.find_first_not_of("0123456789.") != std::string_view::npos) return false;
    // Four places and more are a program's padding.
    const bool padded_by_hand =
        text.back() == '0' && number != std::floor(number) && text.size() - text.find('.') <= 4;
    return (text[0] == '0' && text[1] != '.') || padded_by_hand;
}

std::string canonical_name(std::string_view cell, char decimal) {
    std::string plain(cell);
    std::ranges::replace(plain, decimal, '.');
    if (plain.starts_with("−")) plain.replace(0, std::string_view("−").size(), "-");
    if (const auto number = plain_number(plain))
        return has_telling_zeros(plain, *number) ? plain : number_text(*number);
    return std::string(unescape_formula(cell));
}

std::string merge_key(const std::string& name, bool keep_case) {
    if (keep_case) return name;
    if (const auto number = plain_number(name)) return number_text(*number);
    // Some well-known files end the labels of their test rows with a full stop.
    const std::string_view word =
        std::string_view(name).substr(0, name.size() - (name.ends_with('.') ? 1 : 0));
    const auto characters = std::ranges::count_if(word, [](char c) { return (c & 0xc0) != 0x80; });
    std::string key = characters < 2 ? name : folded_case(word);
    // One gap makes a program write its truth values as numbers.
    if (key == "true" || key == "false") return key == "true" ? "1" : "0";
    return key;
}

/// With every run of digits padded, so that c2 comes before c10.
std::string natural_key(const std::string& name) {
    constexpr std::size_t width = 20;
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
        if (digits > 0 && digits < width) key.append(width - digits, '0');
        key.append(name, at, std::max<std::size_t>(digits, 1));
        at += std::max<std::size_t>(digits, 1);
    }
    return ascii_lower(key);
}

bool comes_before(const std::string& a, const std::string& b) {
    const auto rank = [](const std::string& name) {
        return std::tuple(parse_number(name).value_or(HUGE_VAL), natural_key(name), name);
    };
    return rank(a) < rank(b);
}

struct Spelling {
    std::string name;
    int rows = 0;
};

/// The number with the fewest digits that is above `low` and not above `high`.
double round_between(double low, double high) {
    for (int digits = 0; digits < 16; ++digits) {
        const double round = parse_number(fmt::format("{:.{}e}", low / 2 + high / 2, digits)).value_or(high);
        if (round > low && round <= high) return round;
    }
    return high;
}

/// Equal values share a class, so the cut goes to the nearer end of their run.
std::optional<double> cut_near(const std::vector<double>& sorted, Index rank) {
    const auto [begin, end] = std::ranges::equal_range(sorted, sorted[rank]);
    const auto wanted = sorted.begin() + rank;
    const auto above =
        begin != sorted.begin() && (wanted - begin <= end - wanted || end == sorted.end()) ? begin : end;
    if (above == sorted.end()) return std::nullopt;
    const bool whole = *above == std::floor(*above) && above[-1] == std::floor(above[-1]);
    return whole ? *above : round_between(above[-1], *above);
}

}  // namespace

Categories read_categories(const Table& table, int column, char decimal, bool keep_case,
                           const std::vector<std::string>& earlier) {
    const ColumnSource& source = table.sources[column];
    const std::vector<std::string>& fixed =
        earlier.empty() && source.declares_levels() ? source.levels : earlier;
    const std::set<std::string> known(fixed.begin(), fixed.end());
    Categories found{.codes = std::vector<int>(table.rows(), -1)};
    std::vector<Spelling> spellings;
    std::unordered_map<std::string, int> spelling_of;
    for (int row = 0; row < table.rows(); ++row) {
        const std::string cell = table.text(row, column);
        if (table.is_blank(row, column) && (cell.empty() || !known.contains(cell))) continue;
        const auto [entry, is_new] = spelling_of.try_emplace(cell, static_cast<int>(spellings.size()));
        if (is_new) spellings.push_back({known.contains(cell) ? cell : canonical_name(cell, decimal)});
        if (std::ssize(spellings) > limits::columns) {
            throw InputError(fmt::format("{} has more than the limit of {} different values.",
                                         in_quotes(table.names[column]), grouped(limits::columns)));
        }
        ++spellings[found.codes[row] = entry->second].rows;
    }

    std::map<std::string, Spelling> leaders;
    for (const std::string& name : fixed)
        leaders.try_emplace(merge_key(name, keep_case), name, std::numeric_limits<int>::max());
    for (const Spelling& spelling : spellings) {
        Spelling& leader = leaders[merge_key(spelling.name, keep_case)];
        if (spelling.rows > leader.rows) leader = spelling;
    }
    for (Spelling& spelling : spellings) {
        const std::string& leader = leaders[merge_key(spelling.name, keep_case)].name;
        if (leader != spelling.name && !known.contains(spelling.name))
            found.merged.push_back(std::exchange(spelling.name, leader));
        found.names.push_back(spelling.name);
    }
    std::ranges::sort(found.names, comes_before);
    found.names.erase(std::ranges::unique(found.names).begin(), found.names.end());

    std::vector<int> code_of(spellings.size());
    std::ranges::transform(spellings, code_of.begin(), [&](const Spelling& spelling) {
        return static_cast<int>(std::ranges::lower_bound(found.names, spelling.name, comes_before) -
                                found.names.begin());
    });
    for (int& code : found.codes) code = code < 0 ? code : code_of[code];
    return found;
}

std::vector<double> choose_cuts(const Vector& values, const ColumnOptions& options,
                                const std::string& label) {
    std::vector<double> sorted(values.begin(), values.end());
    std::erase_if(sorted, [](double value) { return std::isnan(value); });
    if (sorted.empty())
        throw InputError(fmt::format("The label {} has no numbers to cut into classes.", in_quotes(label)));
    std::ranges::sort(sorted);
    std::set<double> cuts(options.cuts.begin(), options.cuts.end());
    const Index bins = options.cuts.empty() ? std::min<Index>(options.bins, limits::classes) : 0;
    for (Index bin = 1; bin < bins; ++bin) {
        if (const auto cut = cut_near(sorted, std::ssize(sorted) * bin / bins)) cuts.insert(*cut);
    }
    if (cuts.empty())
        throw InputError(
            fmt::format("The label {} has only one value, and cannot be cut.", in_quotes(label)));
    return {cuts.begin(), cuts.end()};
}

Categories cut_into_classes(const Vector& values, const std::vector<double>& cuts) {
    Categories classes{.names = {"below " + number_text(cuts.front())}};
    for (std::size_t i = 0; i < cuts.size(); ++i)
        classes.names.push_back(number_text(cuts[i]) + (i + 1 < cuts.size()
                                                            ? " to under " + number_text(cuts[i + 1])
                                                            : " and above"));
    for (const double value : values)
        classes.codes.push_back(
            std::isnan(value) ? -1 : static_cast<int>(std::ranges::upper_bound(cuts, value) - cuts.begin()));
    return classes;
}

}  // namespace plml
