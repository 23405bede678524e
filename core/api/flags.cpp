#include "core/api/flags.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace plml {

std::array<int, 2> parse_sides(const std::string& flag, const std::string& text, Interval allowed) {
    const std::vector<std::string> parts = split(ascii_lower(text), 'x');
    if (parts.size() != 2)
        throw InputError(fmt::format("{} must be a width and a height with an x between them, not {}.", flag,
                                     in_quotes(text)));
    const std::string name = "Each side of " + flag;
    const SettingSpec side{.name = name, .whole = true, .allowed = allowed};
    return {static_cast<int>(side.parse(parts[0])), static_cast<int>(side.parse(parts[1]))};
}

void add_format_flags(CLI::App& app, FormatOptions& format) {
    Flags flags(app, "File layout, guessed unless given");
    flags.text("--separator", "SEPARATOR", "comma, semicolon, tab, space, bar or any one character",
               [&](const std::string& given) { format.separator = separator_named(given); });
    flags.text("--decimal", "point|comma", "The decimal mark", [&](const std::string& given) {
        if (given != "point" && given != "comma" && given != "." && given != ",")
            throw InputError("--decimal must be point or comma, not " + in_quotes(given) + ".");
        format.decimal = separator_named(given);
    });
    flags.either("--header", "no", "yes", "Whether the first row names the columns", format.header);
    flags.number<int>("--skip-lines", "Lines above the table", {0, limits::rows}, format.skip_lines);
    flags.text("--encoding", "NAME", "Such as utf-8, utf-16 or windows-1252", format.encoding);
    flags.text("--sheet", "SHEET", "A workbook's sheet, by name or number", format.sheet);
    flags
        .text("--not-missing", "A,B,...",
              "Texts such as NA, or numbers such as -999, that are real values here",
              [&](const std::string& given) { append(format.not_missing, split(given, ',')); })
        ->trigger_on_parse();
}

void add_data_flags(CLI::App& app, OpenRequest& open) {
    Flags flags(app, "Columns, by name or number");
    ColumnOptions& columns = open.options.columns;
    flags.text("--label", "COLUMN", "The column of classes", columns.label);
    flags.list("--features", "Use just these columns", columns.features);
    flags.list("--include", "Use these columns too, though they look like identifiers", columns.include);
    flags.list("--ignore", "Leave these columns out", columns.ignore);
    flags.list("--one-hot", "Use these columns as categories, with a feature for each value",
               columns.one_hot);
    flags.either("--categories", "leave", "use",
                 "Whether text columns with few values are features too. Default: use.",
                 columns.use_categories);
    flags.list("--id", "Carry these columns along to name the rows, and never learn from them", columns.ids);
    flags.text("--group", "COLUMN", "Keep rows with the same value here on one side of every split",
               columns.group);
    flags.either("--missing", "impute", "drop",
                 "Fill missing cells with the training mean (default), or drop their rows",
                 columns.drop_missing);
    flags.list("--missing-values", "Numbers that stand for no value, as in -999 or age=999",
               columns.missing_values);
    flags.number<int>("--bins", "Cut a label of numbers into so many classes of about equal size",
                      {2, limits::classes}, columns.bins);
    flags
        .text("--cuts", "A,B,...", "Or cut it at these values",
              [&columns](const std::string& given) {
                  for (const std::string& cut : split(given, ','))
                      columns.cuts.push_back(
                          SettingSpec{.name = "--cuts", .allowed = {-1e308, 1e308}}.parse(cut));
              })
        ->trigger_on_parse()
        ->excludes("--bins");
    flags.toggle("--keep-case", "Keep labels apart that differ only in case or zeros", columns.keep_case);
    flags.list("--classes", "Use just the rows of these classes", open.classes);
    flags.text("--image", "WxH",
               "The features are the pixels of a picture, row by row. Implies --scale uniform.",
               [&open](const std::string& text) {
                   const auto [width, height] = parse_sides("--image", text, {1, limits::columns});
                   open.image = {width, height};
               });
    add_format_flags(app, open.options.format);
}

void add_setting_flags(CLI::App& app, OpenRequest& open, int& threads) {
    Flags flags(app, "Settings");
    for (const SettingSpec& spec : setting_specs()) {
        const std::string number_kind = spec.whole ? "N" : "NUMBER";
        const std::string kind =
            spec.choices.empty() ? number_kind : joined({spec.choices.begin(), spec.choices.end()}, "|");
        const std::string help = fmt::format("{} Default: {}.", spec.help, default_text(spec));
        flags.text(fmt::format("--{}", spec.name), kind, help, [&open, &spec](const std::string& given) {
            try {
                spec.parse(given);
            } catch (const InputError& error) {
                throw InputError(std::string("--") + error.what());
            }
            open.settings.emplace_back(spec.name, given);
        });
    }
    flags.text("--anchors-file", "FILE", "A CSV of anchors, in the data's units, in place of k-means",
               open.anchors_path);
    flags.number<int>("--threads", "At most so many threads. The model does not depend on it.", {1, 4096},
                      threads);
}

void add_scoring_flags(Flags& flags, OpenRequest& open) {
    CLI::Option* test = flags.text("--test", "FILE", "Score on the rows of this file", open.test_path);
    flags.text("--test-sheet", "SHEET", "That file's sheet, by name or number", open.test_sheet)->needs(test);
    flags
        .number<double>("--holdout", "Score on this share of each class, and train on the rest", {0, 0.95},
                        open.holdout)
        ->excludes(test);
}

bool parse_into(CLI::App& app, int argc, char** argv) {
    app.set_version_flag("--version", app.get_name() + " " PLML_VERSION);
    try {
        app.parse(argc, argv);
        return true;
    } catch (const CLI::Success& done) {
        app.exit(done);
        return false;
    } catch (const CLI::ParseError& error) {
        const std::string command =
            app.get_subcommands().empty() ? "" : " " + app.get_subcommands().front()->get_name();
        throw InputError(
            fmt::format("{}. See '{}{} --help'.", printable(error.what()), app.get_name(), command));
    }
}

}  // namespace plml
