#include "core/teach/grading.h"

#include "core/base/text.h"
#include "core/storage/project_file.h"
#include "core/storage/project_json.h"
#include "core/tables/export/csv.h"

#include <fmt/format.h>

#include <set>

namespace plml {
namespace {

constexpr int answers_format_version = 1;

int from_zero(const Json& number) {
    if (!number.is_number_integer() || number < 1 || number > 1'000'000)
        throw InputError("The file of answers is damaged.");
    return number.get<int>() - 1;
}

struct Task {
    const Lesson* lesson;
    int step;
    bool is_goal;

    std::string title() const {
        return fmt::format("{}: {} {}", lesson->title, is_goal ? "goal" : "question", step + 1);
    }

    /// Nothing if it was not tried.
    std::optional<bool> judge(const AnswerSheet& sheet, const Control& control) const {
        const auto found = sheet.answers.find({lesson->title, step});
        if (found == sheet.answers.end()) return std::nullopt;
        const StepAnswer& answer = found->second;
        const LessonStep& asked = lesson->steps[step];
        if (!is_goal && asked.question && answer.choice) {
            const auto& choices = asked.question->choices;
            return *answer.choice < std::ssize(choices) && choices[*answer.choice].right;
        }
        if (!is_goal || !asked.goal || !answer.solution) return std::nullopt;
        try {
            return shortfall(*asked.goal, asked.scene.project, *answer.solution, control).empty();
        } catch (const InputError&) {
            return false;
        }
    }
};

std::vector<Task> tasks_of(const std::vector<Lesson>& lessons) {
    std::vector<Task> tasks;
    std::set<std::string> titles;
    for (const Lesson& lesson : lessons) {
        if (!titles.insert(lesson.title).second)
            throw InputError(fmt::format("Two lessons are called {}, so their answers cannot be told apart.",
                                         in_quotes(lesson.title)));
        for (int step = 0; step < std::ssize(lesson.steps); ++step) {
            if (lesson.steps[step].goal) tasks.push_back({&lesson, step, true});
            if (lesson.steps[step].question) tasks.push_back({&lesson, step, false});
        }
    }
    if (tasks.empty()) throw InputError("The lessons have no goal and no question.");
    return tasks;
}

std::string foreign_lessons(const AnswerSheet& sheet, const std::vector<Lesson>& lessons) {
    std::set<std::string> titles;
    for (const auto& [place, answer] : sheet.answers) titles.insert(place.first);
    for (const Lesson& lesson : lessons) titles.erase(lesson.title);
    return titles.empty() ? ""
                          : "It also answers " + listed_in_quotes({titles.begin(), titles.end()}) +
                                ", which was not graded.";
}

}  // namespace

std::string encode_answers(const AnswerSheet& sheet) {
    Json answers = Json::array();
    for (const auto& [place, answer] : sheet.answers) {
        Json json{{"lesson", place.first}, {"step", place.second + 1}};
        if (answer.choice) json["choice"] = *answer.choice + 1;
        if (answer.solution) json["project"] = project_as_base64({*answer.solution});
        answers.push_back(std::move(json));
    }
    return json_text(
               {{"plml_answers", answers_format_version}, {"student", sheet.student}, {"answers", answers}},
               2) +
           "\n";
}

AnswerSheet decode_answers(std::string_view text) {
    try {
        const Json json = parse_json(text);
        if (json.at("plml_answers") > answers_format_version)
            throw InputError("The answers are from a newer PLML Explorer.");
        AnswerSheet sheet{json.at("student")};
        for (const Json& entry : json.at("answers")) {
            StepAnswer& answer = sheet.answers[{entry.at("lesson"), from_zero(entry.at("step"))}];
            if (entry.contains("choice")) answer.choice = from_zero(entry.at("choice"));
            if (entry.contains("project")) answer.solution = project_from_base64(entry.at("project")).project;
        }
        return sheet;
    } catch (const Json::exception&) {
        throw InputError("This is not a file of answers, or it is damaged.");
    }
}

std::vector<Path> answer_files(const Path& folder) {
    std::error_code error;
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
        if (ascii_lower(path_text(entry.path().extension())) == answers_ending) files.push_back(entry.path());
    }
    if (error) throw InputError(shown_name(folder) + ": " + error.message() + ".");
    if (files.empty())
        throw InputError(fmt::format("{}: No file there ends in {}.", shown_name(folder), answers_ending));
    std::ranges::sort(files);
    return files;
}

Grades grade_folder(const Path& folder, const std::vector<Lesson>& lessons, const Control& control) {
    const std::vector<Task> tasks = tasks_of(lessons);
    const std::vector<Path> files = answer_files(folder);
    Grades grades{"student,file,points,out_of"};
    for (const Task& task : tasks) grades.csv += "," + csv_text(task.title());
    grades.csv += ",problem\n";
    for (std::size_t i = 0; i < files.size(); ++i) {
        control.report("Grading", static_cast<double>(i) / static_cast<double>(files.size()));
        const std::string name = path_text(files[i].lexically_relative(folder));
        AnswerSheet sheet;
        std::string problem;
        try {
            sheet = decode_answers(read_file(files[i]));
            problem = foreign_lessons(sheet, lessons);
        } catch (const InputError& error) {
            problem = error.what();
        }
        int points = 0;
        std::string cells;
        for (const Task& task : tasks) {
            const std::optional<bool> right = task.judge(sheet, control.silent());
            points += right.value_or(false) ? 1 : 0;
            cells += right ? fmt::format(",{:d}", *right) : ",";
        }
        grades.csv += fmt::format("{},{},{},{}{},{}\n", csv_text(sheet.student), csv_text(name), points,
                                  tasks.size(), cells, csv_text(problem));
        if (!problem.empty()) grades.warnings.emplace_back(printable(name) + ": " + problem);
    }
    return grades;
}

}  // namespace plml
