#include "core/session/hand_shaping.h"

#include "core/project/edits.h"

namespace plml {

void HandShaping::start(Method method) {
    const auto fit = trainer_.snapshot() ? trainer_.snapshot()->fit() : nullptr;
    if (!fit || fit->model().dimensions() != 2) return;
    const TrainingSet& set = *fit->model().training_set;
    const Vector extent = set.points().colwise().maxCoeff() - set.points().colwise().minCoeff();
    document_.edit("Shape a metric", [&](const Project& project) {
        return with_hand_metric(project, method, extent.maxCoeff() / (method == Method::global ? 8 : 14));
    });
    // Those of the layer have another size, and would be taken for a second metric.
    document_.change_view(&ViewState::show_layer, Layer::ellipses, false);
    if (document_.view().probe.empty())
        document_.change_view(&ViewState::place_probe,
                              Vector(set.space.to_data(set.points().colwise().mean() + extent / 4)), true);
}

void HandShaping::hand_over() {
    const auto own = trainer_.trained();
    if (!own || !own->fit()->model().is_by_hand()) return;
    status_.run("Learning", [this, own](const Control& control) {
        return [this, own,
                basis = train_project(without_hand_metric(own->project), control).model.floored_basis()] {
            if (document_.project() != own->project) return;
            from_ = own->project.settings.by_hand;
            to_.clear();
            for (Index l = 0; l < basis.rows(); ++l)
                to_.push_back(ellipse_of(basis_metric(basis, l), from_.at(l)));
            runs_.pin(own);
            gesture_ = document_.begin_gesture();
            revision_ = document_.revision();
            glide_.start(1600, Animation::Easing::in_and_out);
        };
    });
}

void HandShaping::glide_to(double progress) {
    // Any other edit or gesture ends the glide where it is.
    const bool disturbed = document_.gesture() != gesture_ || document_.revision() != revision_;
    if (disturbed) {
        glide_.stop();
    } else if (progress < 1) {
        HandMetric hand{from_.method};
        for (Index l = 0; l < std::ssize(to_); ++l)
            hand.ellipses.push_back(ellipse_between(from_.at(l), to_[l], progress));
        document_.edit_settings("Let the learner try", [&](Settings& settings) { settings.by_hand = hand; });
    } else {
        document_.edit("Let the learner try", without_hand_metric);
        document_.change_view(&ViewState::show_ellipses_at, EllipsePlace::anchors);
    }
    revision_ = document_.revision();
    if (!glide_.running()) document_.end_gesture(gesture_);
}

void HandShaping::take_back() {
    const auto& pinned = runs_.pinned();
    if (!pinned || !pinned->fit() || !pinned->fit()->model().is_by_hand()) return;
    document_.edit_settings("Shape a metric", [&](Settings& settings) {
        settings.by_hand = pinned->project.settings.by_hand;
        settings.method = settings.by_hand.method;
    });
    document_.change_view(&ViewState::show_layer, Layer::ellipses, false);
    document_.change_view(&ViewState::show_pinned_result, false);
}

bool can_shape_by_hand(const Frame& frame) {
    return frame.shown_fit() && frame.shown_fit()->model().dimensions() == 2;
}

bool can_hand_over(const Frame& frame) {
    return frame.shown_fit() && frame.shown_fit()->model().is_by_hand() &&
           (!frame.in_gesture || frame.view.comparison != Comparison::pinned);
}

bool can_take_back(const Frame& frame) {
    return frame.pinned && frame.pinned->fit() && frame.pinned->fit()->model().is_by_hand() &&
           frame.view.comparison == Comparison::pinned && !frame.in_gesture;
}

}  // namespace plml
