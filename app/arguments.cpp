#include "app/arguments.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/export/command_text.h"
#include "core/io/storage/lesson.h"
#include "core/scene/layer.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <cmath>

namespace plml {
namespace {

/// Declares flags on one command. Values are parsed by our own code, so that messages are alike and the
/// locale plays no part.
class Flags {
public:
    Flags(CLI::App& app, std::string group) : app_(app), group_(std::move(group)) {}

    CLI::Option* text(const std::string& name, const std::string& kind, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
        return app_.add_option_function<std::string>(name, take, help)
            ->type_name(kind)
            ->group(group_)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    CLI::Option* text(const std::string& name, const std::string& kind, const std::string& help,
                      std::string& value) {
        return text(name, kind, help, [&value, name](const std::string& given) {
            if (given.empty()) throw InputError(name + " needs a value that is not empty.");
            value = given;
        });
    }

    void list(const std::string& name, const std::string& help, std::vector<std::string>& values) {
        text(name, "A,B,...", help, [&values](const std::string& given) {
            values.push_back(given);
        })->trigger_on_parse();
    }

    template <class Number, class Target>
    CLI::Option* number(const std::string& name, const std::string& help, Interval allowed, Target& target) {
        return text(
            name, std::is_integral_v<Number> ? "N" : "NUMBER", help,
            [&target, name, allowed](const std::string& given) {
                target = static_cast<Number>(
                    SettingSpec{.name = name, .whole = std::is_integral_v<Number>, .allowed = allowed}.parse(
                        given));
            });
    }

    /// A choice of two words; `target` becomes whether it was the second.
    template <class Target>
    void either(const std::string& name, const std::string& first, const std::string& second,
                const std::string& help, Target& target) {
        text(name, first + "|" + second, help, [&target, name, first, second](const std::string& given) {
            target = SettingSpec{.name = name, .choices = {first, second}}.parse(given) == 1;
        });
    }

    void toggle(const std::string& name, const std::string& help, bool& value) {
        app_.add_flag(name, value, help)->group(group_);
    }

private:
    CLI::App& app_;
    std::string group_;
};

/// A width and a height, such as 8x8.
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
}

void add_data_flags(CLI::App& app, OpenRequest& open) {
    Flags flags(app, "Columns, by name or number");
    ColumnOptions& columns = open.options.columns;
    flags.text("--label", "COLUMN", "The column of classes", columns.label);
    flags.list("--features", "Use just these columns", columns.features);
    flags.list("--ignore", "Leave these columns out", columns.ignore);
    flags.list("--one-hot", "Use these columns as categories, with a feature for each value",
               columns.one_hot);
    flags.either("--categories", "leave", "use",
                 "Whether text columns with few values are features too. Default: leave.",
                 columns.use_categories);
    flags.list("--id", "Carry these columns along to name the rows, and never learn from them", columns.ids);
    flags.text("--group", "COLUMN", "Keep rows with the same value here on one side of every split",
               columns.group);
    flags.either("--missing", "impute", "drop",
                 "Fill missing cells with the training mean (default), or drop their rows",
                 columns.drop_missing);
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
        const std::string help = fmt::format("{} Default: {}.", spec.help, spec.text(spec.get(Settings{})));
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

/// A command that reads DATA and can print JSON.
CLI::App& add_data_command(CLI::App& app, const std::string& name, const std::string& help,
                           CommandArguments& arguments) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("DATA", arguments.open.path, "A data file, a .plml project, or - for standard input")
        ->required();
    Flags(command, "Options").toggle("--json", "Print the result as JSON", arguments.json);
    Flags(command, "Options")
        .toggle("--adaptive",
                "As the window does for a file: automatic k, categories used, ids carried, PCA for a wide "
                "table and other settings for a small one. Other flags win.",
                arguments.open.adaptive);
    add_data_flags(command, arguments.open);
    return command;
}

Flags add_training_command(CLI::App& app, const std::string& name, const std::string& help,
                           CommandArguments& arguments) {
    CLI::App& command = add_data_command(app, name, help, arguments);
    add_setting_flags(command, arguments.open, arguments.threads);
    return {command, "Options"};
}

void add_train(CLI::App& app, CommandArguments& arguments) {
    Flags flags = add_training_command(app, "train", "Train a model, and score it on rows that it never saw",
                                       arguments);
    add_scoring_flags(flags, arguments.open);
    flags.text("--model", "OUT.plml", "Save data, settings and model as a project", arguments.model);
    flags.text("--export", "DIR", "Write the points, anchors, weights and metrics as CSV",
               arguments.export_folder);
}

void add_embed(CLI::App& app, CommandArguments& arguments) {
    Flags flags = add_training_command(
        app, "embed", "Train a model, and write each row's place on its embedding as CSV", arguments);
    add_scoring_flags(flags, arguments.open);
    flags.number<int>("--dimensions", "Of the embedding, 2 or 3. Default: 2.", {2, 3}, arguments.dimensions);
    flags.text("--out", "FILE", "Where to write the places", arguments.out)->required();
    flags.text("--model", "OUT.plml", "Save data, settings, model and embedding as a project",
               arguments.model);
}

CLI::Option* add_budget_flag(Flags& flags, CommandArguments& arguments) {
    return flags.number<int>("--budget",
                             "How many settings a search tries. Default: 30, or fewer for large data.",
                             {1, 10'000}, arguments.budget);
}

void add_compare(CLI::App& app, CommandArguments& arguments) {
    Flags flags = add_training_command(
        app, "compare", "Say whether PLML beats the Euclidean, global and clustered methods", arguments);
    add_scoring_flags(flags, arguments.open);
    flags.number<int>("--folds", "Cross-validate on so many folds. Default: 10.", {2, 1000}, arguments.folds)
        ->excludes("--test", "--holdout");
    flags.number<int>("--repeats", "Do so this many times. Default: 1.", {1, 1000}, arguments.repeats)
        ->excludes("--test", "--holdout");
    flags.toggle("--tune", "Tune every method within each training part", arguments.tune);
    add_budget_flag(flags, arguments)->needs("--tune");
    flags.text("--predictions", "FILE", "Also write each row's answers from models that never saw it, as CSV",
               arguments.predictions);
    flags.text("--report", "OUT.html", "Also write a report, as one web page", arguments.report);
}

void add_tune(CLI::App& app, CommandArguments& arguments) {
    Flags flags = add_training_command(
        app, "tune", "Search for good settings, and score them on rows that the search never saw", arguments);
    add_scoring_flags(flags, arguments.open);
    add_budget_flag(flags, arguments);
    flags.text("--model", "OUT.plml", "Save data, the settings found and their model as a project",
               arguments.model);
}

void add_sweep(CLI::App& app, CommandArguments& arguments) {
    Flags flags = add_training_command(
        app, "sweep", "Cross-validate over the values of one setting, or of several", arguments);
    add_scoring_flags(flags, arguments.open);
    flags
        .text("--vary", "SETTING[=A,B,...]",
              "A setting, and its values if not those of its slider. Repeat it for a grid.",
              [&](const std::string& given) { arguments.varied.push_back(given); })
        ->trigger_on_parse()
        ->required();
    flags.list("--methods", "These methods, or all. Default: that of --method.", arguments.methods);
}

/// A command that applies a saved MODEL to DATA.
Flags add_model_command(CLI::App& app, const std::string& name, const std::string& help,
                        CommandArguments& arguments) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("MODEL", arguments.model, "A .plml project")->required();
    command
        .add_option("DATA", arguments.open.path,
                    "A data file with the model's columns, or - for standard input")
        ->required();
    Flags flags(command, "Options");
    flags.number<int>("--threads", "At most so many threads", {1, 4096}, arguments.threads);
    add_format_flags(command, arguments.open.options.format);
    return flags;
}

void add_predict(CLI::App& app, CommandArguments& arguments) {
    Flags flags = add_model_command(app, "predict", "Give each row of a file its class, as CSV", arguments);
    flags.text("--out", "FILE", "Write here, and not to standard output", arguments.out);
    flags.toggle("--probabilities", "Add a column p_CLASS for each class", arguments.columns.probabilities);
    flags.toggle("--mark-training", "Add a column that says whether the row equals a training row",
                 arguments.columns.in_training);
    flags.list("--keep", "Copy these columns of DATA, as text", arguments.columns.keep);
}

void add_explain(CLI::App& app, CommandArguments& arguments) {
    Flags flags = add_model_command(app, "explain", "Say why one row of a file gets its class", arguments);
    flags.number<int>("--row", "The row, counted from 1 below the header", {1, limits::rows}, arguments.row)
        ->required();
    flags.toggle("--json", "Print the result as JSON", arguments.json);
}

void add_generate(CLI::App& app, CommandArguments& arguments) {
    CLI::App& command = *app.add_subcommand("generate", "Print an example data set as CSV");
    command.add_option("NAME", arguments.example, "The example");
    Flags flags(command, "Options");
    flags.toggle("--list", "Name the examples", arguments.list);
    flags.number<int>("--points", "How many points", {1, limits::rows}, arguments.points);
    flags.number<double>("--noise", "The standard deviation of the noise", {0, 1e6}, arguments.noise);
    flags.number<int>("--seed", "The random seed. Default: 1.", setting_spec("seed").allowed, arguments.seed);
    flags.toggle("--test-rows", "Print the separate points that the window scores this example on",
                 arguments.test_rows);
}

/// False if the flags only asked for help or the version.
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

}  // namespace

std::optional<CommandArguments> parse_command(int argc, char** argv) {
    CommandArguments arguments;
    CLI::App app("Parametric Local Metric Learning for nearest-neighbour classification.", "plml");
    app.require_subcommand(0, 1);
    add_train(app, arguments);
    add_predict(app, arguments);
    add_explain(app, arguments);
    add_data_command(app, "info", "Say how a file is read: its label, classes and features", arguments);
    add_compare(app, arguments);
    add_tune(app, arguments);
    add_sweep(app, arguments);
    add_embed(app, arguments);
    add_generate(app, arguments);
    arguments.typed = "plml";
    for (int i = 1; i < argc; ++i) arguments.typed += " " + shell_word(argv[i]);
    if (!parse_into(app, argc, argv)) return std::nullopt;
    if (app.get_subcommands().empty())
        throw InputError("Name a command, such as 'plml train DATA'. 'plml --help' lists them.");
    arguments.command = app.get_subcommands().front()->get_name();
    return arguments;
}

std::optional<ExplorerArguments> parse_explorer(int argc, char** argv) {
    ExplorerArguments arguments;
    OpenRequest& open = arguments.open;
    CLI::App app("See and understand Parametric Local Metric Learning.", "plml-explorer");
    CLI::Option* file = app.add_option("FILE", open.path, "A data file or a .plml project");
    Flags flags(app, "Options");
    flags
        .text("--example", "NAME", "Open an example; 'plml generate --list' names them",
              [&](const std::string& name) { open.example = usual_example(name); })
        ->excludes(file);
    add_scoring_flags(flags, open);
    flags.either("--view", "2d", "3d", "The map, or the 3D view", arguments.three_d);
    flags.either("--projection", "embedding", "slice", "How data with more than three features is shown",
                 arguments.slice);
    flags.number<int>("--select", "Select this row, and explain it", {1, limits::rows},
                      arguments.selected_row);
    std::vector<std::string> layer_names;
    layer_names.reserve(all_layers.size());
    for (const Layer layer : all_layers) layer_names.emplace_back(layer_spec(layer).name);
    flags.text("--layers", "A,B,...", "Show just these of " + listed(layer_names, layer_names.size()),
               [&](const std::string& names) { arguments.layers = layers_named(split(names, ',')); });
    flags.either("--theme", "light", "dark", "By default, as the desktop has it", arguments.dark);
    flags.text("--size", "WxH", "Of the window, or of the figure",
               [&](const std::string& text) { arguments.size = parse_sides("--size", text, {200, 8000}); });
    CLI::Option* screenshot = flags.text(
        "--screenshot", "OUT.png", "Write a picture of the finished window, and exit", arguments.screenshot);
    CLI::Option* figure =
        flags.text("--figure", "OUT.png|svg|pdf", "Write the plot alone, and exit", arguments.figure)
            ->excludes(screenshot);
    flags
        .text("--animation", "OUT.gif", "Write the training as an animation of the map, and exit",
              arguments.animation)
        ->excludes(screenshot, figure);
    flags.text("--lesson", "LESSON", "Open a lesson, by its number or its file", arguments.lesson)
        ->excludes(file);
    flags.number<int>("--step", "The lesson's step to start at", {1, 10'000}, arguments.step);
    flags.toggle("--adaptive", "Choose settings that suit the file. The window always does.", open.adaptive);
    add_data_flags(app, open);
    add_setting_flags(app, open, arguments.threads);
    if (!parse_into(app, argc, argv)) return std::nullopt;

    const bool chooses_model = open.example || open.holdout || !open.test_path.empty() ||
                               !open.anchors_path.empty() || !open.settings.empty() ||
                               !open.classes.empty() || open.image;
    if (open.path.ends_with(lesson_ending)) arguments.lesson = std::exchange(open.path, {});
    if (!arguments.lesson.empty() && chooses_model)
        throw InputError("A lesson brings its own data and settings, so flags for those do not apply.");
    if (open.path.empty() && !open.example) open.example = usual_example("lanes");
    if (open.example && open.options != ReadOptions{})
        throw InputError("Flags for reading data need a FILE, and do not apply to an example.");
    open.split_by_default = open.adaptive = true;
    return arguments;
}

}  // namespace plml
