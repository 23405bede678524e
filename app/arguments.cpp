#include "app/arguments.h"

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/tables/export/command_text.h"
#include "core/teach/lesson.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace plml {
namespace {

/// Values are parsed by our own code, so that messages are alike and the locale plays no part.
void add_flags(CLI::App& app, const std::vector<Option>& options, const std::string& group = "Options") {
    for (const Option& option : options) {
        const auto take = [option](const std::string& text) { option.take(text); };
        CLI::Option* flag =
            option.kind.empty()
                ? app.add_flag("--" + option.name, *std::get<bool*>(option.field), option.help)
                : app.add_option_function<std::string>("--" + option.name, take, option.help)
                      ->type_name(option.kind);
        flag->group(group)->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        // A list grows each time that its flag is given.
        if (std::holds_alternative<std::vector<std::string>*>(option.field) ||
            std::holds_alternative<std::vector<double>*>(option.field))
            flag->trigger_on_parse();
    }
}

void add_format_flags(CLI::App& app, FormatOptions& format) {
    add_flags(app, options_of(format), "File layout, guessed unless given");
}

void add_data_flags(CLI::App& app, OpenRequest& open) {
    add_flags(app, data_options(open), "Columns, by name or number");
    app.get_option("--cuts")->excludes("--bins");
    add_format_flags(app, open.options.format);
}

void add_path(CLI::App& app, const std::string& name, const std::string& help, Path& path) {
    app.add_option_function<std::string>(
           name, [&path](const std::string& text) { path = path_named(text); }, help)
        ->required(app.get_parent() != nullptr);
}

Option json_option(CommandArguments& arguments) {
    return {"json", "", "Print the result as JSON", &arguments.json};
}

Option out_option(CommandArguments& arguments) {
    return {"out", "FILE", "Write here, and not to standard output", &arguments.out};
}

CLI::App& add_data_command(CLI::App& app, const std::string& name, const std::string& help,
                           CommandArguments& arguments) {
    CLI::App& command = *app.add_subcommand(name, help);
    add_path(command, "DATA", "A data file, a .plml project, or - for standard input", arguments.open.path);
    add_flags(command, {json_option(arguments)});
    add_data_flags(command, arguments.open);
    return command;
}

void add_scoring_flags(CLI::App& app, OpenRequest& open) {
    add_flags(app, scoring_options(open));
    for (const char* flag : {"--test-sheet", "--test-labels"}) app.get_option(flag)->needs("--test");
    app.get_option("--holdout")->excludes("--test");
}

Option threads_option(int& threads) {
    return {"threads", "N", "At most so many threads. The model does not depend on it.", &threads, {1, 4096}};
}

void add_training_commands(CLI::App& app, CommandArguments& arguments) {
    const auto add = [&](const std::string& name, const std::string& help, const std::vector<Option>& own) {
        CLI::App& command = add_data_command(app, name, help, arguments);
        add_flags(command, setting_options(arguments.open), "Settings");
        add_scoring_flags(command, arguments.open);
        add_flags(command, own);
        add_flags(command, {threads_option(arguments.threads)});
        return &command;
    };
    const auto model = [&](const std::string& what) {
        return Option{"model", "OUT.plml", "Save " + what + " as a project", &arguments.model};
    };
    std::vector<Option> comparing = options_of(arguments.comparison);
    const Option budget = comparing.back();
    append(comparing,
           {{"predictions", "FILE", "Also write each row's answers from models that never saw it, as CSV",
             &arguments.predictions},
            {"report", "OUT.html", "Also write a report, as one web page", &arguments.report}});

    add("train", "Train a model, and score it on rows that it never saw",
        {model("data, settings and model"),
         {"export", "DIR", "Write the points, anchors, weights and metrics as CSV",
          &arguments.export_folder}});
    CLI::App* compare =
        add("compare", "Say whether PLML beats the Euclidean, global and clustered methods", comparing);
    for (const char* flag : {"--folds", "--repeats"})
        compare->get_option(flag)->excludes("--test", "--holdout");
    compare->get_option("--budget")->needs("--tune");
    add("tune", "Search for good settings, and score them on rows that the search never saw",
        {budget, model("data, the settings found and their model")});
    add("sweep", "Cross-validate over the values of one setting, or of several",
        {{"vary", "SETTING[=A,B,...]",
          "A setting, and its values if not those of its slider. Repeat it for a grid.", &arguments.varied},
         {"methods", "A,B,...", "These methods, or all. Default: that of --method.",
          &arguments.comparison.methods}})
        ->get_option("--vary")
        ->required();
    add("embed", "Train a model, and write each row's place on its embedding as CSV",
        {{"dimensions", "N", "Of the embedding, 2 or 3. Default: 2.", &arguments.dimensions, {2, 3}},
         {"out", "FILE", "Where to write the places", &arguments.out},
         model("data, settings, model and embedding")})
        ->get_option("--out")
        ->required();
}

/// Those that apply a saved MODEL to DATA.
void add_model_commands(CLI::App& app, CommandArguments& arguments) {
    const auto add = [&](const std::string& name, const std::string& help, const std::vector<Option>& own) {
        CLI::App& command = *app.add_subcommand(name, help);
        add_path(command, "MODEL", "A .plml project", arguments.model);
        add_path(command, "DATA", "A data file with the model's columns, or - for standard input",
                 arguments.open.path);
        add_flags(command, own);
        add_flags(command, {threads_option(arguments.threads)});
        add_format_flags(command, arguments.open.options.format);
        return &command;
    };
    PredictionColumns& columns = arguments.columns;
    add("predict", "Give each row of a file its class, as CSV",
        {out_option(arguments),
         {"probabilities", "", "Add a column p_CLASS for each class", &columns.probabilities},
         {"mark-training", "", "Add a column that says whether the row equals a training row",
          &columns.in_training},
         {"keep", "A,B,...", "Copy these columns of DATA, as text", &columns.keep}});
    add("explain", "Say why one row of a file gets its class",
        {{"row", "N", "The row, counted from 1 below the header", &arguments.row, {1, limits::rows}},
         json_option(arguments)})
        ->get_option("--row")
        ->required();
}

void add_grade(CLI::App& app, CommandArguments& arguments) {
    CLI::App& command = *app.add_subcommand("grade", "Grade a folder of students' answers, as CSV");
    add_path(command, "FOLDER", "A folder of .answers files", arguments.answers_folder);
    command.add_option("LESSON", arguments.lessons,
                       "The lessons, by name or file. Default: the built-in course.");
    add_flags(command, {out_option(arguments)});
}

void add_generate(CLI::App& app, CommandArguments& arguments) {
    CLI::App& command = *app.add_subcommand("generate", "Print an example data set as CSV");
    command.add_option("NAME", arguments.example, "The example");
    add_flags(command,
              {{"list", "", "Name the examples", &arguments.list},
               {"points", "N", "How many points", &arguments.points, {1, limits::rows}},
               {"noise", "NUMBER", "The standard deviation of the noise", &arguments.noise, {0, 1e6}},
               {"seed", "N", "The random seed. Default: 1.", &arguments.seed, setting_spec("seed").allowed},
               {"test-rows", "", "Print the separate points that the window scores this example on",
                &arguments.test_rows}});
}

std::vector<Option> explorer_options(ExplorerArguments& arguments) {
    const auto example = [&](const std::string& name) { arguments.open.example = usual_example(name); };
    const auto size = [&](const std::string& text) {
        const bool millimetres = arguments.size_in_millimetres = text.ends_with("mm");
        arguments.size = parse_sides("--size", text.substr(0, text.size() - (millimetres ? 2 : 0)),
                                     millimetres ? Interval{40, 600} : Interval{200, 8000});
    };
    return {
        {"example", "NAME", "Open an example; 'plml generate --list' names them", example},
        {"theme", "light|dark", "By default, as the desktop has it", &arguments.dark},
        {"size", "WxH[mm]", "Of the window, or of the figure", size},
        {"title", "TEXT", "Of the figure or the animation", &arguments.title},
        {"font-size",
         "NUMBER",
         "Of their text, in points if the size is in mm, and else in pixels",
         &arguments.font_size,
         {5, 200}},
        {"no-legend", "", "Leave their legend out", &arguments.no_legend},
        {"screenshot", "OUT.png", "Write a picture of the finished window, and exit", &arguments.screenshot},
        {"figure", "OUT.png|svg|pdf", "Write the plot alone, and exit", &arguments.figure},
        {"animation", "OUT.gif", "Write an animation, and exit", &arguments.animation},
        {"animate", "WHAT", "training (default), methods, warp, turn, or a setting to sweep",
         &arguments.animate},
        {"web", "OUT.html", "Write the scene or the lesson as a live web page, and exit", &arguments.web},
        {"lesson", "LESSON", "Open a lesson, by its name or its file, or all for the course",
         &arguments.lesson},
        {"step", "N", "The lesson's step to start at", &arguments.step, {1, 10'000}},
        threads_option(arguments.threads)};
}

std::string without_folders(const std::vector<std::string>& words, const CommandArguments& arguments) {
    std::vector<Path> paths = arguments.open.inputs();
    append(paths, {arguments.report, arguments.predictions});
    std::string line = "plml";
    for (std::string word : words) {
        for (const Path& path : paths) {
            const std::string text = path_text(path);
            if (word == text || word.ends_with("=" + text))
                word = word.substr(0, word.size() - text.size()) + path_text(path.filename());
        }
        line += " " + shell_word(word);
    }
    return line;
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
    add_training_commands(app, arguments);
    add_model_commands(app, arguments);
    add_data_command(app, "info", "Say how a file is read: its label, classes and features", arguments);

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
    add_path(app, "FILE", "A data file or a .plml project", open.path);
    add_flags(app, explorer_options(arguments));
    add_flags(app, options_of(arguments.view));
    add_scoring_flags(app, open);
    add_data_flags(app, open);
    add_flags(app, setting_options(open), "Settings");
    app.get_option("FILE")->excludes("--example", "--lesson");
    app.get_option("--screenshot")->excludes("--figure", "--animation", "--web");
    app.get_option("--figure")->excludes("--animation", "--web");
    app.get_option("--animation")->excludes("--web");
    app.get_option("--animate")->needs("--animation");
    if (!parse_into(app, argc, argv)) return std::nullopt;

    if (arguments.animate == "turn") arguments.view.three_d = arguments.view.three_d.value_or(true);
    if (arguments.size_in_millimetres && arguments.figure.empty())
        throw InputError("A size in millimetres is only for --figure.");
    const bool chooses_model = open.example || open.holdout || !open.test_path.empty() ||
                               !open.anchors_path.empty() || !open.settings.empty() ||
                               !open.classes.empty() || open.image;
    if (open.path.extension() == lesson_ending) arguments.lesson = std::exchange(open.path, {});
    if (!arguments.lesson.empty() && chooses_model)
        throw InputError("A lesson brings its own data and settings, so flags for those do not apply.");
    if (open.path.empty() && !open.example) open.example = usual_example("lanes");
    if (open.example && (open.options != ReadOptions{} || !open.labels_path.empty()))
        throw InputError("Flags for reading data need a FILE, and do not apply to an example.");
    return arguments;
}

}  // namespace plml
