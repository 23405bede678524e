#include "core/teach/grading.h"

#include "core/base/text.h"
#include "core/io/export/csv.h"
#include "core/io/files.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

namespace plml {
namespace {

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

std::vector<std::filesystem::path> answer_files(const std::string& folder) {
    std::error_code error;
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
        if (ascii_lower(entry.path().extension().string()) == answers_ending) files.push_back(entry.path());
    }
    if (error) throw InputError(printable(folder) + ": " + error.message() + ".");
    if (files.empty())
        throw InputError(fmt::format("{}: No file there ends in {}.", printable(folder), answers_ending));
    std::ranges::sort(files);
    return files;
}

Grades grade_folder(const std::string& folder, const std::vector<Lesson>& lessons, const Control& control) {
    const std::vector<Task> tasks = tasks_of(lessons);
    const std::vector<std::filesystem::path> files = answer_files(folder);
    Grades grades{"student,file,points,out_of"};
    for (const Task& task : tasks) grades.csv += "," + csv_text(task.title());
    grades.csv += ",problem\n";
    for (std::size_t i = 0; i < files.size(); ++i) {
        control.report("Grading", static_cast<double>(i) / static_cast<double>(files.size()));
        const std::string name = files[i].lexically_relative(folder).string();
        AnswerSheet sheet;
        std::string problem;
        try {
            sheet = decode_answers(read_file(files[i].string()));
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
        if (!problem.empty()) grades.warnings.push_back(printable(name) + ": " + problem);
    }
    return grades;
}

}  // namespace plml
