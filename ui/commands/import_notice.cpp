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

QString cure_title(const Offer& offer) {
    switch (offer.cure) {
        case Offer::Cure::take_as_label: return "Take the Other Label";
        case Offer::Cure::cut_in_three: return "Cut into Three Classes";
        case Offer::Cure::leave_out: return offer.subjects.size() > 1 ? "Leave Them Out" : "Leave It Out";
        case Offer::Cure::use_as_feature: return "Use It as a Feature";
        case Offer::Cure::treat_as_missing: return "Treat as Missing";
        case Offer::Cure::keep_as_value: return "Keep It as a Value";
    }
    return {};
}

std::vector<NoticeBar::Question> questions_for(const std::vector<Offer>& offers,
                                               const std::function<void(const Offer&)>& accept) {
    constexpr std::size_t most = 4;
    std::vector<NoticeBar::Question> questions;
    for (const Offer& offer : std::span(offers).first(std::min(most, offers.size())))
        questions.push_back({to_qt(offer.doubt), {cure_title(offer), [accept, offer] { accept(offer); }}});
    return questions;
}

}  // namespace plml
