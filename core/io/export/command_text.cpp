#include "core/io/export/command_text.h"

#include "core/base/text.h"
#include "core/io/storage/open_project.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace plml {
namespace {

class CommandWords {
public:
    void add(std::string_view word) { text_ += " " + shell_word(word); }

    /// Adds nothing for an empty value. A value that starts with a dash would pass for a flag on its own.
    void flag(std::string_view name, std::string_view value) {
        if (!value.empty())
            text_ += fmt::format(" --{}{}{}", name, value.starts_with('-') ? "=" : " ", shell_word(value));
    }

    void flags(std::string_view name, const std::vector<std::string>& values) {
        for (const std::string& value : values) flag(name, value);
    }

    void read_options(const ReadOptions& options) {
        const auto& [format, columns] = options;
        if (format.separator) flag("separator", separator_name(*format.separator));
        if (format.decimal) flag("decimal", separator_name(*format.decimal));
        if (format.header) flag("header", *format.header ? "yes" : "no");
        if (format.skip_lines) flag("skip-lines", std::to_string(*format.skip_lines));
        flag("encoding", format.encoding);
        flag("sheet", format.sheet);
        flags("not-missing", format.not_missing);
        flag("label", columns.label);
        flags("features", columns.features);
        flags("ignore", columns.ignore);
        flags("include", columns.include);
        flags("missing-values", columns.missing_values);
        if (columns.bins > 0) flag("bins", std::to_string(columns.bins));
        for (const double cut : columns.cuts) flag("cuts", number_text(cut));
        flags("one-hot", columns.one_hot);
        flag("group", columns.group);
        flags("id", columns.ids);
        if (columns.use_categories) flag("categories", *columns.use_categories ? "use" : "leave");
        if (columns.drop_missing) flag("missing", "drop");
        if (columns.keep_case) add("--keep-case");
    }

    void settings(const Settings& settings, const Settings& implied) {
        for (const auto& [name, text] : changed_settings(settings, implied)) flag(name, text);
    }

    const std::string& text() const { return text_; }

private:
    std::string text_;
};

}  // namespace

std::string shell_word(std::string_view text) {
    const auto is_plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               std::string_view("-+_./:,").find(c) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    return "'" + joined(split(text, '\''), "'\\''") + "'";
}

std::string settings_flags(const Settings& settings, const Settings& implied) {
    CommandWords words;
    words.settings(settings, implied);
    return std::string(trimmed(words.text()));
}

bool reproducible_from_source(const Project& project) {
    const Source& source = project.source;
    return !source.edited && project.pinned_anchors.rows() == 0 &&
           project.settings.by_hand.ellipses.empty() && (source.example || !source.path.empty()) &&
           source_state(source) == SourceState::same;
}

std::string command_text(std::string_view command, const Project& project, const std::string& saved_path,
                         bool with_split, Folders folders) {
    const Source& source = project.source;
    const auto file = [folders](const std::filesystem::path& path) {
        return (folders == Folders::named ? path : path.filename()).string();
    };
    std::string feed;
    CommandWords words;
    if (!reproducible_from_source(project)) {
        words.add(file(saved_path));
    } else {
        if (const auto& example = source.example) {
            feed = fmt::format("plml generate {} --points {} --noise {} --seed {} | ", example->name,
                               example->points, example->noise, project.settings.seed);
        }
        words.add(source.example ? "-" : file(source.path));
        words.read_options(source.options);
        words.flags("classes", source.classes);
        words.settings(project.settings, table_defaults(*project.data));
        if (with_split) {
            words.flag("test", file(source.test_path));
            words.flag("test-sheet", source.test_sheet);
        }
    }
    if (with_split && project.holdout > 0) words.flag("holdout", number_text(project.holdout));
    return fmt::format("{}plml {}{}", feed, command, words.text());
}

}  // namespace plml
