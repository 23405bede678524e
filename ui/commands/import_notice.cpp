#include "ui/commands/import_notice.h"

#include "core/base/text.h"
#include "ui/style/look.h"

namespace plml {

QString import_notice(const Project& project) {
    const Dataset& data = *project.data;
    QStringList sentences{to_qt("Read " + size_text(data) + ".")};
    for (const std::string& note : project.source.notes) sentences << to_qt(note);
    if (!project.source.all_warnings().empty()) sentences << "See the warnings in the status bar.";
    return sentences.join(' ');
}

QString remedy_title(const Ambiguity& ambiguity) {
    switch (ambiguity.remedy) {
        case Remedy::take_as_label: return "Take the Other Label";
        case Remedy::cut_in_three: return "Cut into Three Classes";
        case Remedy::leave_out: return ambiguity.subjects.size() > 1 ? "Leave Them Out" : "Leave It Out";
        case Remedy::use_as_feature: return "Use It as a Feature";
        case Remedy::treat_as_missing: return "Treat as Missing";
        case Remedy::keep_as_value: return "Keep It as a Value";
    }
    return {};
}

std::vector<NoticeBar::Question> questions_for(const std::vector<Ambiguity>& ambiguities,
                                               const std::function<void(const Ambiguity&)>& accept) {
    constexpr std::size_t most = 4;
    std::vector<NoticeBar::Question> questions;
    for (const Ambiguity& ambiguity : std::span(ambiguities).first(std::min(most, ambiguities.size())))
        questions.push_back(
            {to_qt(ambiguity.text), {remedy_title(ambiguity), [accept, ambiguity] { accept(ambiguity); }}});
    return questions;
}

}  // namespace plml
