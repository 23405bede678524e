#include "core/teach/grading.h"

#include "core/base/text.h"
#include "core/storage/files.h"
#include "core/tables/export/csv.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <fstream>

namespace plml {
namespace {

/// One goal or one question, and how the class has done on it so far.
class GradedTask {
public:
    GradedTask(const Lesson& lesson, int step, std::optional<Goal> goal)
        : lesson_(&lesson), step_(step), goal_(std::move(goal)) {}

    std::string title() const {
        return fmt::format("{}: {} {}", lesson_->title, goal_ ? "goal" : "question", step_ + 1);
    }

    /// Nothing if it was not tried. Throws InputError if it cannot be judged.
    std::optional<bool> judge(const AnswerSheet& sheet, double least_seconds, const Control& control) {
        const StepAnswer answer = sheet.at(lesson_->title, step_);
        std::optional<bool> right;
        if (goal_ && answer.solution) right = meets(*goal_, *answer.solution, least_seconds, control);
        if (const auto& question = asked().question; !goal_ && question && answer.choice) {
            right = *answer.choice < std::ssize(question->choices) && question->choices[*answer.choice].right;
            if (!*right) ++wrong_choices_[*answer.choice];
        }
        if (right) ++(*right ? right_ : wrong_);
        return right;
    }

    std::string summary(int students) const {
        std::string line = fmt::format("{}: {} right, {} wrong, {} without a result", printable(title()),
                                       right_, wrong_, students - right_ - wrong_);
        if (!wrong_choices_.empty())
            line += fmt::format(
                ". The commonest wrong answer is number {}",
                std::ranges::max_element(wrong_choices_, {}, &std::pair<const int, int>::second)->first + 1);
        return line + ".\n";
    }

private:
    const LessonStep& asked() const { return lesson_->steps[step_]; }

    bool meets(const Goal& goal, const Project& solution, double least_seconds, const Control& control) {
        const Project& given = asked().scene.project;
        if (!usual_seconds_) {
            const Stopwatch usual;
            if (goal.own_points == 0) trained_snapshot(given, control);
            usual_seconds_ = usual.seconds();
        }
        const double allowed = std::max(least_seconds, 20 * *usual_seconds_);
        const Stopwatch watch;
        try {
            return shortfall(goal, given, solution, grading_slack,
                             {[&] { return watch.seconds() > allowed || control.stopped(); }})
                .empty();
        } catch (const InputError&) {
            return false;
        } catch (const Cancelled&) {
            control.check();
            throw InputError(fmt::format("{} was not graded, since it trains for over {:.2g} s.",
                                         in_quotes(title()), allowed));
        }
    }

    const Lesson* lesson_;
    int step_;
    std::optional<Goal> goal_;
    std::optional<double> usual_seconds_;
    int right_ = 0;
    int wrong_ = 0;
    std::map<int, int> wrong_choices_;
};

std::vector<GradedTask> tasks_of(const std::vector<Lesson>& lessons) {
    std::vector<GradedTask> tasks;
    std::set<std::string> titles;
    for (const Lesson& lesson : lessons) {
        if (!titles.insert(lesson.title).second)
            throw InputError(fmt::format("Two lessons are called {}, so their answers cannot be told apart.",
                                         in_quotes(lesson.title)));
        for (int step = 0; step < std::ssize(lesson.steps); ++step) {
            if (lesson.steps[step].goal) tasks.emplace_back(lesson, step, lesson.steps[step].goal);
            if (lesson.steps[step].question) tasks.emplace_back(lesson, step, std::nullopt);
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

/// Each file, and each folder that cannot be listed, with the cause.
void list_submissions(const Path& folder, const std::vector<Path>& passed_over,
                      std::map<Path, std::string>& found) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code unknown;
        const Path& path = entry->path();
        const bool is_hidden = path_text(path.filename()).starts_with('.') && !holds_answers(path);
        if (is_hidden || std::ranges::any_of(passed_over, [&](const Path& other) {
                return fs::equivalent(path, other, unknown);
            }))
            continue;
        if (entry->is_directory(unknown) && !entry->is_symlink(unknown)) {
            list_submissions(path, passed_over, found);
        } else {
            found[path] = entry->is_regular_file(unknown) ? "" : "This is not a plain file.";
        }
    }
    if (error) found[folder] = "The folder cannot be read: " + error.message() + ".";
}

/// A name that is not UTF-8 is taken for Latin-1.
std::string name_as_utf8(const std::string& name) {
    if (is_utf8(name)) return name;
    std::string text;
    for (const unsigned char c : name)
        text += c < 0x80 ? std::string{static_cast<char>(c)}
                         : std::string{static_cast<char>(0xc0 | c >> 6), static_cast<char>(c & 0xbf)};
    return text;
}

}  // namespace

bool holds_answers(const Path& path) {
    std::error_code absent;
    std::string start(200, ' ');
    if (std::filesystem::is_regular_file(path, absent))
        std::ifstream(path).read(start.data(), std::ssize(start));
    return start.find("\"plml_answers\"") != std::string::npos;
}

Grades grade_folder(const Path& folder, const std::vector<Lesson>& lessons, const GradingOptions& options,
                    const Control& control) {
    std::vector<GradedTask> tasks = tasks_of(lessons);
    std::map<Path, std::string> files;
    list_submissions(folder, options.passed_over, files);
    if (files.empty() || files.contains(folder))
        throw InputError(shown_name(folder) + ": " +
                         (files.empty() ? "There is no file to grade." : files[folder]));

    Grades grades{"student,file,points,out_of"};
    for (const GradedTask& task : tasks) grades.csv += "," + csv_text(task.title());
    grades.csv += ",problem\n";
    int students = 0;
    for (double done = 0; const auto& file : files) {
        const Path& path = file.first;
        const std::string& obstacle = file.second;
        control.report("Grading", done++ / static_cast<double>(files.size()));
        AnswerSheet sheet;
        std::vector<std::string> problems{obstacle};
        const auto noting_failure = [&](const std::function<void()>& work) {
            try {
                work();
            } catch (const InputError& error) {
                problems.emplace_back(error.what());
            }
        };
        if (obstacle.empty()) {
            noting_failure([&] {
                sheet = decode_answers(read_file(path, control.silent()));
                problems = {sheet.damage, foreign_lessons(sheet, lessons)};
                ++students;
            });
        }
        int points = 0;
        std::string cells;
        for (GradedTask& task : tasks) {
            std::optional<bool> right;
            noting_failure([&] { right = task.judge(sheet, options.least_seconds, control.silent()); });
            points += right.value_or(false) ? 1 : 0;
            cells += right ? fmt::format(",{:d}", *right) : ",";
        }
        std::erase(problems, "");
        const std::string problem = joined(problems, " ");
        const std::string name = name_as_utf8(path_text(path.lexically_relative(folder)));
        grades.csv += fmt::format("{},{},{},{}{},{}\n", csv_text(sheet.student), csv_text(name), points,
                                  tasks.size(), cells, csv_text(problem));
        if (!problem.empty()) grades.warnings.emplace_back(printable(name) + ": " + problem);
    }
    for (const GradedTask& task : tasks) grades.summary += task.summary(students);
    return grades;
}

}  // namespace plml
