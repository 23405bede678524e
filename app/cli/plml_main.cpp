#include "app/cli/commands.h"
#include "app/console.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/data/examples.h"
#include "core/storage/files.h"
#include "core/tables/export/csv.h"
#include "core/teach/grading.h"

#include <fmt/format.h>

#include <map>

namespace plml {
namespace {

void run_info(const CommandArguments& arguments, const Control& control) {
    const ProjectFile saved = open_project(arguments.open, control);
    const Dataset& data = *saved.project.data;
    Report report(saved.project);
    const std::vector<FeatureSummary> summaries = summarise_features(data.values, data.all_rows());
    report.add_text(
        fmt::format("\n{:<28} {:>12} {:>12} {:>12} {:>9}\n", "Column", "Mean", "Min", "Max", "Missing"));
    for (const Column& column : columns_of(data.schema)) {
        const FeatureSummary& summary = summaries[column.features.front()];
        const auto values = std::max(std::ssize(column.features),
                                     std::ssize(data.schema.features[column.features.front()].grades));
        const std::string figures =
            column.holds_words(data.schema)
                ? counted(values, column.is_category ? "category" : "ordered category",
                          column.is_category ? "categories" : "ordered categories")
                : fmt::format("{:.6g} {:>12.6g} {:>12.6g}", summary.mean, summary.low, summary.high);
        report.add_text(
            fmt::format("{:<28} {:>38} {:>9}\n", printable(column.name), figures, summary.missing));
    }
    report.print_as(arguments.json);
}

void run_generate(const CommandArguments& arguments, const Control& /*control*/) {
    if (arguments.list) {
        for (const Example& example : examples())
            print(fmt::format("{:<14}{}D  {}\n", example.name, example.dimensions, example.story));
        return;
    }
    if (arguments.example.empty()) throw InputError("Name an example. 'plml generate --list' shows them.");
    const Example& example = find_example(arguments.example);
    const int points = arguments.points.value_or(arguments.test_rows ? example_test_points : example.points);
    const Stream stream = arguments.test_rows ? Stream::example_test : Stream::example;
    write_dataset(generate(example, points, arguments.noise.value_or(example.noise), arguments.seed, stream),
                  print);
}

void run_grade(const CommandArguments& arguments, const Control& control) {
    std::vector<Path> names(arguments.lessons.size());
    std::ranges::transform(arguments.lessons, names.begin(), path_named);
    if (std::erase(names, Path(whole_course)) > 0 || names.empty()) {
        for (const LessonOutline& entry : course()) names.emplace_back(entry.name);
    }
    std::vector<Lesson> lessons(names.size());
    std::ranges::transform(names, lessons.begin(), load_lesson);
    if (ascii_lower(path_text(arguments.out)).ends_with(answers_ending) || holds_answers(arguments.out))
        throw InputError("--out must not name a file of answers.");

    require_separate({arguments.out}, names);
    if (!arguments.out.empty()) require_writable(arguments.out);
    names.push_back(arguments.out);
    const Grades grades = grade_folder(arguments.answers_folder, lessons, {names}, control);
    print_warnings(grades.warnings);
    arguments.out.empty() ? print(grades.csv) : write_file(arguments.out, grades.csv);
    std::fputs(grades.summary.c_str(), stderr);
}

}  // namespace
}  // namespace plml

int main(int argc, char** argv) {
    using namespace plml;
    return run_guarded("plml", [&] {
        const auto arguments = parse_command(argc, argv);
        if (!arguments) return exit_done;
        const std::map<std::string, decltype(&run_train)> commands{
            {"train", run_train},     {"predict", run_predict}, {"info", run_info},
            {"compare", run_compare}, {"tune", run_tune},       {"embed", run_embed},
            {"sweep", run_sweeps},    {"explain", run_explain}, {"generate", run_generate},
            {"grade", run_grade}};
        const auto thread_limit = arguments->threads > 0 ? limit_threads(arguments->threads) : nullptr;
        commands.at(arguments->command)(*arguments, console_control());
        return exit_done;
    });
}
