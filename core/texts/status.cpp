#include "core/texts/status.h"

#include "core/base/text.h"
#include "core/data/examples.h"

namespace plml {

std::string scores_heading(const Frame& frame) {
    if (!frame.shown) return "Accuracy";
    const Index scored = frame.shown->placed->all_rows().scored_rows();
    return scored > 0 ? "Accuracy on " + grouped(scored) + " held out" : "Cross-validated accuracy";
}

std::string resting_text(const Frame& frame) {
    const Activity& activity = frame.activity;
    if (!activity.remark.empty()) return activity.remark;
    if (activity.training_stopped)
        return frame.trained ? "Cancelled before all the other methods were trained."
                             : "Cancelled: the picture is not the finished model.";
    if (activity.embedding_stopped) return "Cancelled: the embedding is not finished.";
    const Source& source = frame.project.source;
    return source.example && !source.edited ? std::string(find_example(source.example->name).story)
                                            : printable(source.title);
}

std::string remedy_title(const Ambiguity& ambiguity) {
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

}  // namespace plml
