#include "core/teach/answer_sheet.h"

#include "core/io/storage/project_file.h"
#include "core/io/storage/project_json.h"

namespace plml {
namespace {

constexpr int answers_format_version = 1;

int from_zero(const Json& number) {
    if (!number.is_number_integer() || number < 1 || number > 1'000'000)
        throw InputError("The file of answers is damaged.");
    return number.get<int>() - 1;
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

}  // namespace plml
