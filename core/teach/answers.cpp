#include "core/teach/answers.h"

#include "core/base/text.h"
#include "core/storage/project_file.h"
#include "core/storage/project_json.h"

namespace plml {
namespace {

constexpr int answers_format_version = 1;

int from_zero(const Json& number) {
    if (!number.is_number_integer() || number < 1 || number > 1'000'000)
        throw InputError("The file of answers is damaged.");
    return number.get<int>() - 1;
}

void read_entry(const Json& entry, AnswerSheet& sheet) {
    StepAnswer& answer = sheet.answers[{entry.at("lesson"), from_zero(entry.at("step"))}];
    if (entry.contains("choice")) answer.choice = from_zero(entry.at("choice"));
    if (entry.contains("project")) answer.solution = project_from_base64(entry.at("project")).project;
}

}  // namespace

StepAnswer AnswerSheet::at(const std::string& lesson, int step) const {
    const auto found = answers.find({lesson, step});
    return found == answers.end() ? StepAnswer() : found->second;
}

void AnswerSheet::merge(const AnswerSheet& other) {
    if (student.empty()) student = other.student;
    for (const auto& [place, theirs] : other.answers) {
        StepAnswer& own = answers[place];
        if (!own.choice) own.choice = theirs.choice;
        if (!own.solution) own.solution = theirs.solution;
    }
}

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
        std::vector<std::string> damaged;
        for (int number = 1; const Json& entry : json.at("answers")) {
            try {
                read_entry(entry, sheet);
            } catch (const std::exception&) {
                damaged.push_back(std::to_string(number));
            }
            ++number;
        }
        if (!damaged.empty())
            sheet.damage = (damaged.size() > 1 ? "Entries " + listed(damaged) + " are"
                                               : "Entry " + damaged.front() + " is") +
                           " damaged, and the rest was read.";
        return sheet;
    } catch (const Json::exception&) {
        throw InputError("This is not a file of answers, or it is damaged.");
    }
}

TaskCount tally(const AnswerSheet& sheet, const LessonOutline& lesson, std::optional<int> step) {
    TaskCount sum;
    for (int i = 0; i < std::ssize(lesson.steps); ++i) {
        if (step.value_or(i) != i) continue;
        const StepAnswer answer = sheet.at(lesson.title, i);
        for (const auto& [asked, done] : {std::pair(lesson.steps[i].has_goal, answer.solution.has_value()),
                                          {lesson.steps[i].has_question, answer.choice.has_value()}}) {
            sum.tasks += asked ? 1 : 0;
            sum.done += asked && done ? 1 : 0;
        }
    }
    return sum;
}

}  // namespace plml
