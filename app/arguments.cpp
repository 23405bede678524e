#include "app/arguments.h"

#include "core/api/flags.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/export/command_text.h"
#include "core/scene/layer.h"
#include "core/teach/lesson.h"

#include <filesystem>

namespace plml {
namespace {

/// A command that reads DATA and can print JSON.
CLI::App& add_data_command(CLI::App& app, const std::string& name, const std::string& help,
                           CommandArguments& arguments) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("DATA", arguments.open.path, "A data file, a .plml project, or - for standard input")
        ->required();
    Flags(command, "Options").toggle("--json", "Print the result as JSON", arguments.json);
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
    flags.list("--methods", "Rank PLML among these methods, or all", arguments.methods);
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

void add_grade(CLI::App& app, CommandArguments& arguments) {
    CLI::App& command = *app.add_subcommand("grade", "Grade a folder of students' answers, as CSV");
    command.add_option("FOLDER", arguments.answers_folder, "A folder of .answers files")->required();
    command.add_option("LESSON", arguments.lessons,
                       "The lessons, by name or file. Default: the built-in course.");
    Flags(command, "Options").text("--out", "FILE", "Write here, and not to standard output", arguments.out);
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

std::string without_folders(const std::vector<std::string>& words, const CommandArguments& arguments) {
    const OpenRequest& open = arguments.open;
    std::string line = "plml";
    for (std::string word : words) {
        for (const std::string& path :
             {open.path, open.test_path, open.anchors_path, arguments.report, arguments.predictions}) {
            if (word == path || word.ends_with("=" + path))
                word = word.substr(0, word.size() - path.size()) +
                       std::filesystem::path(path).filename().string();
        }
        line += " " + shell_word(word);
    }
    return line;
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
    add_grade(app, arguments);
    if (!parse_into(app, argc, argv)) return std::nullopt;
    if (app.get_subcommands().empty())
        throw InputError("Name a command, such as 'plml train DATA'. 'plml --help' lists them.");
    arguments.command = app.get_subcommands().front()->get_name();
    arguments.typed = without_folders({argv + 1, argv + argc}, arguments);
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
    flags.list("--methods", "Score these methods beside the chosen one, or all", arguments.methods);
    flags.either("--theme", "light", "dark", "By default, as the desktop has it", arguments.dark);
    flags.text(
        "--ellipse-size", "equal|relative|unit", "Of one area, in proportion, or where d² = 1",
        [&](const std::string& text) {
            arguments.ellipse_size = static_cast<EllipseSize>(
                SettingSpec{.name = "--ellipse-size", .choices = {"equal", "relative", "unit"}}.parse(text));
        });
    flags.number<int>("--anchor", "Show the weight field of this anchor alone",
                      {1, setting_spec("anchors").allowed.high}, arguments.anchor);
    flags.text("--size", "WxH[mm]", "Of the window, or of the figure", [&](const std::string& text) {
        const bool millimetres = arguments.size_in_millimetres = text.ends_with("mm");
        arguments.size = parse_sides("--size", text.substr(0, text.size() - (millimetres ? 2 : 0)),
                                     millimetres ? Interval{40, 600} : Interval{200, 8000});
    });
    flags.text("--title", "TEXT", "Of the figure or the animation", arguments.title);
    flags.number<double>("--font-size", "Of their text, in points if the size is in mm, and else in pixels",
                         {5, 200}, arguments.font_size);
    flags.toggle("--no-legend", "Leave their legend out", arguments.no_legend);
    CLI::Option* screenshot = flags.text(
        "--screenshot", "OUT.png", "Write a picture of the finished window, and exit", arguments.screenshot);
    CLI::Option* figure =
        flags.text("--figure", "OUT.png|svg|pdf", "Write the plot alone, and exit", arguments.figure)
            ->excludes(screenshot);
    flags.text("--animation", "OUT.gif", "Write an animation, and exit", arguments.animation)
        ->excludes(screenshot, figure);
    flags
        .text("--animate", "WHAT", "training (default), methods, warp, turn, or a setting to sweep",
              arguments.animate)
        ->needs("--animation");
    flags
        .text("--web", "OUT.html", "Write the scene, or the whole lesson, as a web page, and exit",
              arguments.web)
        ->excludes("--screenshot", "--figure", "--animation");
    flags.text("--lesson", "LESSON", "Open a lesson, by its name or its file", arguments.lesson)
        ->excludes(file);
    flags.number<int>("--step", "The lesson's step to start at", {1, 10'000}, arguments.step);
    add_data_flags(app, open);
    add_setting_flags(app, open, arguments.threads);
    if (!parse_into(app, argc, argv)) return std::nullopt;

    if (arguments.size_in_millimetres && arguments.figure.empty())
        throw InputError("A size in millimetres is only for --figure.");
    const bool chooses_model = open.example || open.holdout || !open.test_path.empty() ||
                               !open.anchors_path.empty() || !open.settings.empty() ||
                               !open.classes.empty() || open.image;
    if (open.path.ends_with(lesson_ending)) arguments.lesson = std::exchange(open.path, {});
    if (!arguments.lesson.empty() && chooses_model)
        throw InputError("A lesson brings its own data and settings, so flags for those do not apply.");
    if (open.path.empty() && !open.example) open.example = usual_example("lanes");
    if (open.example && open.options != ReadOptions{})
        throw InputError("Flags for reading data need a FILE, and do not apply to an example.");
    return arguments;
}

}  // namespace plml
