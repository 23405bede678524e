#include "core/base/text.h"
#include "core/tables/import/cell_values.h"
#include "core/tables/import/table.h"

#include <algorithm>
#include <map>
#include <utility>

namespace plml {
namespace {

struct Dialect {
    char separator = ',';  ///< A space stands for any run of spaces and tabs.
    char quote = '"';
};

/// Splits text into trimmed cells. Lines end with LF, CRLF or CR, and are numbered from `first_line`.
class Splitter {
public:
    Splitter(std::string_view text, Dialect dialect, int first_line)
        : text_(text), dialect_(dialect), line_(first_line) {}

    Cells run(int most_records, const Control& control) {
        if (most_records == std::numeric_limits<int>::max()) cells_.reserve(text_.size());
        for (std::size_t next_report = 0; at_ < text_.size() && cells_.records() < most_records;) {
            if (at_ >= next_report) {
                control.check();
                control.report("Reading", static_cast<double>(at_) / static_cast<double>(text_.size()));
                next_report = at_ + (std::size_t{1} << 20);
            }
            read_record();
        }
        return std::move(cells_);
    }

    /// The lines with a quote that would have made one cell of several rows.
    const std::vector<int>& stray_quotes() const { return stray_quotes_; }

private:
    bool at_line_end(std::size_t at) const {
        return at >= text_.size() || text_[at] == '\n' || text_[at] == '\r';
    }
    bool at_cell_end(std::size_t at) const {
        return at_line_end(at) || text_[at] == dialect_.separator ||
               (dialect_.separator == ' ' && text_[at] == '\t');
    }

    std::size_t past_blanks(std::size_t at) const {
        while (at < text_.size() && (text_[at] == ' ' || (text_[at] == '\t' && dialect_.separator != '\t')))
            ++at;
        return at;
    }

    void read_record() {
        const int line = line_;
        unclosed_ = false;
        record_start_ = at_;
        for (bool more = true; more;) {
            at_ = past_blanks(at_);
            if (dialect_.separator == ' ' && at_line_end(at_)) break;
            if (at_ >= text_.size() || text_[at_] != dialect_.quote || !read_quoted()) read_plain();
            more = !at_line_end(at_);
            if (more) ++at_;
        }
        cells_.end_record(line, unclosed_);
        at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
        line_ += line_ < std::numeric_limits<int>::max();
    }

    void read_plain() {
        const std::size_t begin = at_;
        while (!at_cell_end(at_)) ++at_;
        const std::string_view cell = text_.substr(begin, at_ - begin);
        const bool bare = !cell.empty() && cell.front() > ' ' && cell.back() > ' ';
        cells_.add_cell(bare ? cell : trimmed(cell), line_);
    }

    enum class Backslash { plain, escapes };

    /// A quoted cell, whose text is in `quoted_`.
    struct Span {
        std::size_t end = 0;  ///< Past the closing quote, or 0 if there is none.
        int line_breaks = 0;
        bool ends_cell = false;
    };

    /// False, having read nothing, if the quote turns out to be an ordinary character.
    bool read_quoted() {
        // The standard doubles a quote. R and Weka put a backslash before it, as JSON within a cell does too.
        Span span = scan_quoted(dialect_.separator == ' ' ? Backslash::escapes : Backslash::plain);
        if (quoted_.find('\\') != std::string::npos && (!span.ends_cell || span.line_breaks > 0)) {
            const Span escaped = scan_quoted(Backslash::escapes);
            span = escaped.ends_cell ? escaped : scan_quoted(Backslash::plain);
        }
        if (span.line_breaks > 0 && span.ends_cell && swallows_rows(span)) {
            stray_quotes_.push_back(line_);
            return false;
        }
        if (!span.ends_cell) {
            unclosed_ = unclosed_ || (dialect_.quote == '"' && (span.end == 0 || span.line_breaks > 0));
            return false;
        }
        cells_.add_cell(trimmed(quoted_), line_);
        if (may_be_a_word(quoted_)) cells_.mark_as_text();
        line_ += span.line_breaks;
        at_ = span.end;
        return true;
    }

    Span scan_quoted(Backslash backslash) {
        const char quote = dialect_.quote;
        quoted_.clear();
        Span span;
        for (std::size_t at = at_ + 1; at < text_.size(); ++at) {
            const char next = at + 1 < text_.size() ? text_[at + 1] : '\0';
            const bool backslashed =
                backslash == Backslash::escapes && text_[at] == '\\' && next == quote && escapes_quote(at);
            if (backslashed || (text_[at] == quote && next == quote)) {
                quoted_ += text_[++at];
            } else if (text_[at] != quote) {
                span.line_breaks += text_[at] == '\n' || (text_[at] == '\r' && next != '\n');
                quoted_ += text_[at];
            } else {
                span.end = dialect_.separator == ' ' ? at + 1 : past_blanks(at + 1);
                span.ends_cell = at_cell_end(span.end);
                break;
            }
        }
        return span;
    }

    /// Whether a line, with its quotes taken for ordinary characters, has so many cells and a number.
    bool looks_like_row(std::string_view line, int width) const {
        std::vector<std::string> cells = split(line, dialect_.separator);
        if (dialect_.separator == ' ') std::erase(cells, "");
        return std::ssize(cells) == width && std::ranges::any_of(cells, [](const std::string& cell) {
                   return is_any_number(trimmed(cell));
               });
    }

    /// Whether the span's first line and most of the others are whole rows in their own right.
    bool swallows_rows(const Span& span) const {
        if (cells_.records() == 0) return false;
        const int width = cells_.width(cells_.records() - 1);
        std::string_view rest = text_.substr(record_start_);
        if (!looks_like_row(take_line(rest), width)) return false;
        int rows = 0;
        for (int line = 0; line < span.line_breaks; ++line) rows += looks_like_row(take_line(rest), width);
        return 2 * rows > span.line_breaks;
    }

    /// A Windows path may end in a backslash.
    bool escapes_quote(std::size_t backslash) const {
        const std::size_t after = backslash + 2;
        if (dialect_.separator == ' ' && !at_line_end(after) && text_[after] == ' ') return true;
        return !at_cell_end(after) && (text_[after] != dialect_.quote || at_cell_end(after + 1));
    }

    std::string_view text_;
    Dialect dialect_;
    int line_;
    std::size_t at_ = 0;
    std::size_t record_start_ = 0;
    bool unclosed_ = false;
    std::vector<int> stray_quotes_;
    std::string quoted_;
    Cells cells_;
};

double dialect_score(std::string_view text, Dialect dialect) {
    const Cells sample = Splitter(text, dialect, 1).run(100, {});
    std::map<int, int> widths;
    double numbers = 0;
    double filled = 1;
    double left_in_quotes = 0;
    double cut_vectors = 0;
    for (int record = 0; record < sample.records(); ++record) {
        if (sample.width(record) > 1) ++widths[sample.width(record)];
        for (int column = 0; column < std::min(sample.width(record), 64); ++column) {
            const std::string_view cell = sample.at(record, column);
            filled += cell.empty() ? 0 : 1;
            numbers += is_any_number(cell) ? 1 : 0;
            cut_vectors += is_cut_vector(cell) ? 1 : 0;
            left_in_quotes +=
                cell.starts_with('"') || (cell.starts_with('\'') && unescape_formula(cell) == cell) ? 1 : 0;
        }
    }
    if (widths.empty()) return 0;
    const double evenness =
        static_cast<double>(
            std::ranges::max_element(widths, {}, [](const auto& entry) { return entry.second; })->second) /
        sample.records();
    return (2 * cut_vectors > sample.records() ? 0.2 : 1) * evenness *
           (1.1 + (numbers - left_in_quotes) / filled);
}

/// The dialect under which the first lines have the most even widths and the most numbers.
Dialect guess_dialect(std::string_view text, std::optional<char> separator) {
    const std::string candidates = separator ? std::string(1, *separator) : "\t;|, ";
    Dialect best{separator.value_or(',')};
    double best_score = 0;
    for (const char quote : {'"', '\''}) {
        if (quote == '\'' && text.substr(0, 1 << 16).find(quote) == std::string_view::npos) break;
        for (const char candidate : candidates) {
            // Spaces are common inside cells, so they must fit clearly better than a real separator.
            const double handicap = candidate == ' ' ? 0.9 : 1;
            double score = 0;
            try {
                score = handicap * dialect_score(text, {candidate, quote});
            } catch (const InputError&) {
                // A wrong separator can break a limit that the right one keeps. If none fits, the real pass
                // says so.
                continue;
            }
            if (score <= best_score) continue;
            best = {candidate, quote};
            best_score = score;
        }
    }
    return best;
}

/// The lines without the quotes that a spreadsheet puts around each, if it took all of a line for one cell.
/// Else nothing.
std::string unwrapped_lines(std::string_view text, const Control& control) {
    if (!text.starts_with('"')) return {};
    std::string lines;
    for (const int most : {100, std::numeric_limits<int>::max()}) {
        const Cells cells = Splitter(text, {';'}, 1).run(most, control);
        lines.clear();
        for (int record = 0, line = 1; record < cells.records(); ++record) {
            if (cells.filled_width(record) > 1) return {};
            lines.append(cells.line(record) - std::exchange(line, cells.line(record)), '\n')
                .append(cells.at(record, 0));
        }
        // Names in quotes, and a header in quotes above rows without, are fine as they are.
        const std::string_view start = text.substr(0, 1 << 16);
        const bool is_table = dialect_score(start, {guess_dialect(start, {}).separator}) > 0.5;
        if (most == 100 && (is_table || dialect_score(lines, guess_dialect(lines, {})) < 1.2)) return {};
    }
    return lines;
}

}  // namespace

std::string_view take_line(std::string_view& text) {
    const std::size_t end =
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    return line;
}

Table read_delimited(std::string_view text, const FormatOptions& options, const Control& control) {
    int line = 1;
    std::optional<char> separator = options.separator;
    std::string_view after_first = text;
    std::string_view first = take_line(after_first);
    if (first.starts_with('"')) first = first.substr(1, 5);
    if (first.size() >= 5 && ascii_lower(first.substr(0, 4)) == "sep=" &&
        first.find_first_not_of(first[4], 4) == std::string_view::npos) {
        separator = separator.value_or(first[4]);
        text = after_first;
        ++line;
    }
    for (; line <= options.skip_lines.value_or(0) && !text.empty(); ++line) take_line(text);
    const std::string unwrapped = unwrapped_lines(text, control);
    if (!unwrapped.empty()) text = unwrapped;
    const Dialect dialect = guess_dialect(text, separator);
    Splitter splitter(text, dialect, line);
    Table table{.cells = splitter.run(std::numeric_limits<int>::max(), control), .format = options};
    table.warn_of(splitter.stray_quotes(),
                  "A stray quote was read as part of its cell, since whole rows follow it:");
    table.format.separator = dialect.separator;
    lay_out_table(table);
    return table;
}

}  // namespace plml
