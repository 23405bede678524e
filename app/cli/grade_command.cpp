#include "app/cli/commands.h"
#include "app/cli/outputs.h"
#include "app/console.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/teach/course.h"
#include "core/teach/grading.h"

namespace plml {

void run_grade(const CommandArguments& arguments, const Control& control) {
    std::vector<std::string> names = arguments.lessons;
    if (names.empty()) {
        for (const CourseEntry& entry : course()) names.emplace_back(entry.name);
    }
    std::vector<Lesson> lessons(names.size());
    std::ranges::transform(names, lessons.begin(), load_lesson);
    if (ascii_lower(arguments.out).ends_with(answers_ending))
        throw InputError("--out must not name a file of answers.");
    for (const auto& file : answer_files(arguments.answers_folder)) names.push_back(file.string());
    if (!arguments.out.empty()) require_safe_output(arguments.out, names);
    const Grades grades = grade_folder(arguments.answers_folder, lessons, control);
    print_warnings(grades.warnings);
    arguments.out.empty() ? print(grades.csv) : write_file(arguments.out, grades.csv);
}

}  // namespace plml
